// Steps a body with no measurements, and stores its state at a stride. The twin of Recording.java.
#pragma once

#include "steppers.cuh"
#include "walls.cuh"

// Each sample takes six columns of the results: x, y, z, vx, vy and vz.
template <typename Real, typename Scheme>
DEVICE void record(const Launch& launch, Terms terms) {
  const Thread thread(launch);
  if (thread.spare()) return;
  const Cell cell(launch, thread.body);
  Forces<Real> forces(cell, terms);
  const Burn<Real> burn(cell);
  const Walls<Real> walls(cell, terms);
  const int steps = cell.get<int>(Coefficient::STEPS), every = cell.get<int>(Coefficient::EVERY);
  Body<Real> body = Body<Real>::at_start(cell);
  thread.restore(body);

  for (int n = launch.first_step; n < least(steps, launch.end_step);) {
    const int sample = n / every, due = least(steps, sample * every + every);
    forces.a0 = burn.a0(n);
#pragma unroll 1
    for (const int end = burn.next_change(n, least(due, launch.end_step)); n < end; n++) {
      const Step<Real> step = Scheme::take(forces, body.v);
      body = {body.p + step.displacement, step.velocity};
      walls.act(body);
    }
    if (n == due) {
      const Real state[] = {body.p.x, body.p.y, body.p.z, body.v.x, body.v.y, body.v.z};
#pragma unroll
      for (int i = 0; i < 6; i++) thread.put(6LL * sample + i, state[i]);
    }
  }
  thread.save(body, steps <= launch.end_step);
}
