// One step of each scheme, before the walls act. The twin of Step.java. Each "struct Name : Stepper" here becomes a
// module of kernels in each precision.
#pragma once

#include "forces.cuh"

template <typename Real>
struct Step {
  Vec<Real> velocity;      // w
  Vec<Real> displacement;  // p' - p
};

template <typename Real>
DEVICE Step<Real> moving_at(Vec<Real> w, Real h) {
  return {w, w * h};
}

struct Stepper {
  // The acceleration that the regime is judged by.
  template <typename Real>
  DEVICE static Vec<Real> judged_acceleration(const Forces<Real>& f, Vec<Real> v) {
    return f.acceleration(v);
  }
};

struct Euler : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    return {v + f.acceleration(v) * f.h, v * f.h};
  }
};

struct SymplecticEuler : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    return moving_at(v + f.acceleration(v) * f.h, f.h);
  }
};

struct Kinematic : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    const Vec<Real> w = v + f.acceleration(v) * f.h;
    return {w, (v + w) * (f.h * Real(0.5))};
  }
};

// Backward Euler in closed form. With u = v + (a0 + lift) h and B = 1 + b h, it asks for w (B + k h size(w)) = u.
// So w = u / D, where D = B + k h size(u) / D: the positive root of D^2 - B D - k h size(u).
struct DragGravity : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    const Vec<Real> u = v + f.push(v) * f.h;
    const Real linear = f.b * f.h + 1;
    if (!f.terms.has(Term::QUADRATIC)) return moving_at(u / Vec<Real>::all(linear), f.h);
    const auto divisor = [&](Real size) { return (linear + root(linear * linear + f.k * 4 * f.h * size)) * Real(0.5); };
    const Vec<Real> size = f.size(u);
    if (!f.terms.has(Term::PER_AXIS)) return moving_at(u / Vec<Real>::all(divisor(size.z)), f.h);
    return moving_at(u / Vec<Real>{divisor(size.x), divisor(size.y), divisor(size.z)}, f.h);
  }
};

struct Lagged : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    return moving_at((v + f.push(v) * f.h) / (f.drag_rate(v) * f.h + Vec<Real>::all(1)), f.h);
  }
};

struct Midpoint : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    const Vec<Real> halfway = v + f.acceleration(v) * (f.h * Real(0.5));
    return {v + f.acceleration(halfway) * f.h, halfway * f.h};
  }
};

struct Heun : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    const Real half = f.h * Real(0.5);
    const Vec<Real> a = f.acceleration(v), guess = v + a * f.h;
    return {v + (a + f.acceleration(guess)) * half, (v + guess) * half};
  }
};

struct Rk4 : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    using V = Vec<Real>;
    const auto simpson = [](V first, V second, V third, V last) {
      const V middle = second + third;
      return (first + last) + (middle + middle);
    };
    const Real half = f.h * Real(0.5), sixth = f.h / 6;
    const V a1 = f.acceleration(v), v2 = v + a1 * half;
    const V a2 = f.acceleration(v2), v3 = v + a2 * half;
    const V a3 = f.acceleration(v3), v4 = v + a3 * f.h;
    const V a4 = f.acceleration(v4);
    return {v + simpson(a1, a2, a3, a4) * sixth, simpson(v, v2, v3, v4) * sixth};
  }
};

// w = alpha v + beta F h: the exponential step and the rules of physics engines, which differ in alpha and beta.
struct DampingRule : Stepper {
  template <typename Real>
  DEVICE static Step<Real> take(const Forces<Real>& f, Vec<Real> v) {
    return moving_at(v * f.alpha + f.rule_force(v) * f.h, f.h);
  }

  // Such a rule settles where its own acceleration is 0, not the true one.
  template <typename Real>
  DEVICE static Vec<Real> judged_acceleration(const Forces<Real>& f, Vec<Real> v) {
    return f.rule_force(v) - v * f.gamma;
  }
};
