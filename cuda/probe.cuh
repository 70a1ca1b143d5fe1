// The checks' two probes, one dropped from rest and one thrown, beside the exact fall. The twin of ProbePasses.java.
#pragma once

#include "steppers.cuh"
#include "walls.cuh"

// Always in double: in float, its own error would fail the check.
struct ExactFall {
  double g, rate, bend, step;

  struct State {
    double faded = 0;     // (1 - exp(-rate t)) / rate
    double rounding = 0;  // n epsilon
    double max_miss = 0, end_miss = 0, excess_miss = 0;
  };

  DEVICE explicit ExactFall(const Cell& cell)
      : g(cell.get<double>(Coefficient::EXACT_G)),
        rate(cell.get<double>(Coefficient::EXACT_RATE)),
        bend(cell.get<double>(Coefficient::EXACT_BEND)),
        step(cell.get<double>(Coefficient::EXACT_STEP)) {}

  // The faded time of n + 1 steps follows from that of n, so no step needs an exponential.
  DEVICE void compare(State& s, double vz, double epsilon) const {
    s.faded += step * (1 - rate * s.faded);
    s.rounding += epsilon;
    const double speed = g * s.faded / (1 - bend * s.faded);
    s.end_miss = magnitude(vz + speed);
    s.max_miss = raised(s.max_miss, s.end_miss);
    s.excess_miss = raised(s.excess_miss, s.end_miss - s.rounding * speed);
  }
};

template <typename Real>
struct ProbeState {
  ExactFall::State exact;
  Vec<Real> thrown;
  Real drop_vz = 0, fastest = 0, slowing = 0, distance = 0, retreat = 0, parted = 0;
};

template <typename Real, typename Scheme>
DEVICE void probe(const Launch& launch, Terms terms) {
  using V = Vec<Real>;
  const Thread thread(launch);
  if (thread.spare()) return;
  const Cell cell(launch, thread.body);
  const Forces<Real> forces(cell, terms);
  // On one axis the drag laws agree, and this one takes no square root.
  const Forces<Real> drop_forces(cell, Terms{(terms.bits & bit(Term::QUADRATIC)) | bit(Term::PER_AXIS)});
  const ExactFall exact(cell);
  const Real terminal = cell.get<Real>(Coefficient::TERMINAL);
  const int steps = cell.get<int>(Coefficient::STEPS);
  const auto distance = [&](V v) { return terms.length(V{v.x, v.y, v.z + terminal}); };

  ProbeState<Real> s;
  s.thrown = Body<Real>::at_start(cell).v;
  s.distance = distance(s.thrown);
  thread.restore(s);
#pragma unroll 1
  for (int n = launch.first_step; n < least(steps, launch.end_step); n++) {
    const Real wz = Scheme::take(drop_forces, V{0, 0, s.drop_vz}).velocity.z;
    s.fastest = raised(s.fastest, -wz);
    s.slowing = raised(s.slowing, wz - s.drop_vz);
    s.drop_vz = wz;
    exact.compare(s.exact, wz, EPSILON<Real>);
    if (terms.has(Term::DEPTH)) {
      s.thrown = Scheme::take(forces, s.thrown).velocity;
      const Real now = distance(s.thrown);
      s.retreat = raised(s.retreat, now - s.distance);
      s.distance = now;
      if (!(s.thrown.z == wz)) s.parted = 1;
    }
  }
  thread.save(s, steps <= launch.end_step);

  thread.put(int(ProbeOutcome::MAX_MISS), s.exact.max_miss);
  thread.put(int(ProbeOutcome::END_MISS), s.exact.end_miss);
  thread.put(int(ProbeOutcome::EXCESS_MISS), s.exact.excess_miss);
  thread.put(int(ProbeOutcome::FASTEST), s.fastest);
  thread.put(int(ProbeOutcome::SLOWING), s.slowing);
  thread.put(int(ProbeOutcome::RETREAT), s.retreat);
  thread.put(int(ProbeOutcome::END_DISTANCE), s.distance);
  thread.put(int(ProbeOutcome::PARTED), s.parted);
}
