// The acceleration a(v) = a0 + lift(v) - (b + k size(v)) v and its parts. The twin of Forces.java.
#pragma once

#include "vec.cuh"

template <typename Real>
struct Forces {
  using V = Vec<Real>;

  Terms terms;
  Real h, b, k, lift;
  Real alpha, beta, gamma;  // of a damping rule
  V a0;

  DEVICE Forces(const Cell& cell, Terms used)
      : terms(used),
        h(cell.get<Real>(Coefficient::H)),
        b(cell.get<Real>(Coefficient::B)),
        k(cell.get<Real>(Coefficient::K)),
        lift(cell.get<Real>(Coefficient::LIFT)),
        alpha(cell.get<Real>(Coefficient::ALPHA)),
        beta(cell.get<Real>(Coefficient::BETA)),
        gamma(cell.get<Real>(Coefficient::GAMMA)),
        a0{0, 0, -cell.get<Real>(Coefficient::GRAVITY)} {}

  DEVICE V size(V v) const {
    if (terms.has(Term::PER_AXIS)) return {magnitude(v.x), magnitude(v.y), magnitude(v.z)};
    return V::all(terms.length(v));
  }

  // a0 + lift(v)
  DEVICE V push(V v) const {
    if (!terms.has(Term::LIFT)) return a0;
    const Real turn = lift * terms.length(v);
    return {a0.x - turn * v.z, a0.y, a0.z + turn * v.x};
  }

  // b + k size(v)
  DEVICE V drag_rate(V v) const { return terms.has(Term::QUADRATIC) ? V::all(b) + size(v) * k : V::all(b); }

  DEVICE V acceleration(V v) const { return push(v) - drag_rate(v) * v; }

  // beta F: what a damping rule makes of everything but the linear drag.
  DEVICE V rule_force(V v) const { return (terms.has(Term::QUADRATIC) ? push(v) - size(v) * k * v : push(v)) * beta; }
};

// Switches thrust on for the steps from start to stop - 1.
template <typename Real>
struct Burn {
  int start, stop;
  Vec<Real> full_thrust;
  Real burn_z, gravity;

  DEVICE explicit Burn(const Cell& cell)
      : start(cell.get<int>(Coefficient::BURN_START)),
        stop(cell.get<int>(Coefficient::BURN_STOP)),
        full_thrust{cell.get<Real>(Coefficient::THRUST_X), cell.get<Real>(Coefficient::THRUST_Y),
                    cell.get<Real>(Coefficient::THRUST_Z)},
        burn_z(cell.get<Real>(Coefficient::BURN_Z)),
        gravity(cell.get<Real>(Coefficient::GRAVITY)) {}

  DEVICE bool on(int step) const { return step >= start && step < stop; }

  DEVICE Vec<Real> thrust(int step) const { return on(step) ? full_thrust : Vec<Real>::all(0); }

  DEVICE Vec<Real> a0(int step) const { return {thrust(step).x, thrust(step).y, on(step) ? burn_z : -gravity}; }

  // The next step at which the thrust changes, or the given one if that comes first.
  DEVICE int next_change(int step, int latest) const {
    return least(latest, step < start ? start : step < stop ? stop : latest);
  }
};
