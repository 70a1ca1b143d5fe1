// Arithmetic in three dimensions. The kernels are built with --fmad=false, so each product is rounded before it is
// added, in the order written here. The CPU engine does the same, which is why the two agree bit for bit.
#pragma once

#include "launch.cuh"

template <typename Real>
constexpr Real EPSILON = Real(sizeof(Real) == 8 ? 0x1p-52 : 0x1p-23);

DEVICE float root(float x) { return sqrtf(x); }
DEVICE double root(double x) { return sqrt(x); }
DEVICE float magnitude(float x) { return fabsf(x); }
DEVICE double magnitude(double x) { return fabs(x); }

// The candidate where it is greater, so a NaN is passed over.
template <typename T>
DEVICE T raised(T top, T candidate) {
  return candidate > top ? candidate : top;
}

DEVICE int least(int a, int b) { return a < b ? a : b; }

template <typename Real>
struct Vec {
  Real x, y, z;

  DEVICE static Vec all(Real value) { return {value, value, value}; }

  DEVICE Vec operator+(Vec other) const { return {x + other.x, y + other.y, z + other.z}; }
  DEVICE Vec operator-(Vec other) const { return {x - other.x, y - other.y, z - other.z}; }
  DEVICE Vec operator*(Vec other) const { return {x * other.x, y * other.y, z * other.z}; }
  DEVICE Vec operator/(Vec other) const { return {x / other.x, y / other.y, z / other.z}; }
  DEVICE Vec operator*(Real factor) const { return *this * all(factor); }
};

// The terms in use. Where a kernel fixes some bits, the compiler drops the other branches; the rest are the same for
// every thread, and so cost no divergence.
struct Terms {
  int bits;

  DEVICE bool has(Term term) const { return (bits & bit(term)) != 0; }

  // Without depth nothing reads y, and all the work on it is dropped.
  template <typename Real>
  DEVICE Real dot(Vec<Real> a, Vec<Real> b) const {
    return has(Term::DEPTH) ? a.x * b.x + a.y * b.y + a.z * b.z : a.x * b.x + a.z * b.z;
  }

  template <typename Real>
  DEVICE Real squared(Vec<Real> a) const {
    return dot(a, a);
  }

  template <typename Real>
  DEVICE Real length(Vec<Real> a) const {
    return root(squared(a));
  }
};
