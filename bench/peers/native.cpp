// The sweep in C++ with explicit vectors, written for this one workload, on one thread.
// native_peer.py builds and loads it.
#include <cmath>
#include <limits>

#ifdef __AVX512F__
constexpr int VECTOR_BYTES = 64;
#else
constexpr int VECTOR_BYTES = 32;
#endif
using Real = REAL;
typedef Real Vector __attribute__((vector_size(VECTOR_BYTES)));
using Mask = decltype(Vector{} < Vector{});

// Several independent vectors are stepped in turn to hide each one's latency.
constexpr int LANES = VECTOR_BYTES / sizeof(Real), INTERLEAVED = 4, STEPS = 1000;
constexpr Real G = 9.81, R = 0.15, RIGHT = 4.0 - 0.15, LOW = 1 - 1e-4, HIGH = 1 + 1e-4, HALF = 0.5;
constexpr Real NOISE = 1024 * std::numeric_limits<Real>::epsilon() * G, NOISE2 = NOISE * NOISE;
constexpr Real X0 = 2, Z0 = 4, VX0 = 10, ENERGY0 = VX0 * VX0 / 2 + G * Z0, ESCAPE2 = 1e12;

struct Bodies {
  Vector b, k, h, e, x, z, vx, vz, s0, s1, top, energy, late;
  Mask reversals, bounces, done, bad, touching, live;
};

static inline Vector max(Vector a, Vector b) { return a > b ? a : b; }
static inline Vector min(Vector a, Vector b) { return a < b ? a : b; }
static inline Vector abs(Vector a) { return Vector(Mask(a) & ~Mask(-Vector{})); }
static inline Vector keep(Vector a, Mask where) { return Vector(Mask(a) & where); }

template <bool TAIL>
static inline void step(Bodies& s) {
  const Vector ax = -(s.b + s.k * abs(s.vx)) * s.vx, az = -G - (s.b + s.k * abs(s.vz)) * s.vz;
  Vector wx = s.vx + ax * s.h, wz = s.vz + az * s.h;
  const Vector cx = -(s.b + s.k * abs(wx)) * wx, cz = -G - (s.b + s.k * abs(wz)) * wz;
  const Vector aa = ax * ax + az * az, ab = ax * cx + az * cz, bb = cx * cx + cz * cz;
  const Mask live = s.live & (wx * wx + wz * wz <= ESCAPE2), flip = live & (ab < 0) & (min(aa, bb) > NOISE2);
  if (TAIL) s.bad |= live & ((flip & (bb >= LOW * aa)) | (bb > HIGH * aa + NOISE2));
  s.live = live;
  s.done -= live;
  s.reversals -= flip;
  s.s0 += keep(aa, live);
  s.s1 += keep(ab, live);
  const Vector x = s.x + keep(wx * s.h, live), z = s.z + keep(wz * s.h, live);
  s.x = min(max(x, Vector{} + R), Vector{} + RIGHT);
  s.z = max(z, Vector{} + R);
  const Mask floor = s.z != z, wall = s.x != x, hit = floor | wall;
  s.bounces -= hit & ~s.touching;
  s.touching = hit;
  wx = wall ? -s.e * wx : wx;
  wz = floor ? -s.e * wz : wz;
  s.vx = live ? wx : s.vx;
  s.vz = live ? wz : s.vz;
  const Vector vv = s.vx * s.vx + s.vz * s.vz;
  s.top = max(s.top, vv);
  s.energy = max(s.energy, HALF * vv + G * s.z);
  if (TAIL) s.late = max(s.late, s.z - R);
}

extern "C" void run(long count, const Real* b, const Real* k, const Real* h, const Real* e, Real* out) {
  for (long first = 0; first < count; first += LANES * INTERLEAVED) {
    Bodies block[INTERLEAVED]{};
    for (int j = 0; j < LANES * INTERLEAVED; j++) {
      Bodies& s = block[j / LANES];
      const int i = j % LANES;
      s.b[i] = b[first + j], s.k[i] = k[first + j], s.h[i] = h[first + j], s.e[i] = e[first + j];
      s.x[i] = X0, s.z[i] = Z0, s.vx[i] = VX0, s.top[i] = VX0 * VX0, s.energy[i] = ENERGY0, s.live[i] = -1;
    }
    for (int n = 0; n < STEPS - STEPS / 4; n++)
      for (Bodies& s : block) step<false>(s);
    for (int n = 0; n < STEPS / 4; n++)
      for (Bodies& s : block) step<true>(s);
    for (int j = 0; j < LANES * INTERLEAVED; j++) {
      const Bodies& s = block[j / LANES];
      const int i = j % LANES, regime = !s.live[i] ? 3 : s.bad[i] ? 2 : s.reversals[i] ? 1 : 0;
      const Real row[] = {Real(regime),
                          Real(s.done[i]),
                          s.s1[i] / s.s0[i],
                          Real(s.reversals[i]),
                          Real(s.bounces[i]),
                          std::sqrt(s.top[i]),
                          s.energy[i] - ENERGY0,
                          s.late[i],
                          s.x[i],
                          s.z[i],
                          s.vx[i],
                          s.vz[i]};
      for (int column = 0; column < 12; column++) out[column * count + first + j] = row[column];
    }
  }
}
