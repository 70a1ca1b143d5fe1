// What the host and the kernels agree on. The enumerations repeat the Java ones of the same names, and a test
// compares them.
#pragma once

#include <string.h>

#define DEVICE __device__ __forceinline__

enum class Coefficient {
  H,
  B,
  K,
  LIFT,
  ALPHA,
  BETA,
  GAMMA,
  GRAVITY,
  THRUST_X,
  THRUST_Y,
  THRUST_Z,
  BURN_Z,
  COAST_NOISE2,
  BURN_NOISE2,
  ESCAPE2,
  FLOOR,
  LEFT,
  RIGHT,
  REBOUND,
  MIRROR,
  REST_SPEED,
  X0,
  Y0,
  Z0,
  VX0,
  VY0,
  VZ0,
  TERMINAL,
  STEPS,
  BURN_START,
  BURN_STOP,
  EVERY,
  EXACT_G,
  EXACT_RATE,
  EXACT_BEND,
  EXACT_STEP,
};
constexpr int COEFFICIENTS = int(Coefficient::EXACT_STEP) + 1;

enum class Outcome {
  SYMPTOMS,
  STEPS_RUN,
  X,
  Y,
  Z,
  VX,
  VY,
  VZ,
  SUM_AA,
  SUM_AB,
  REVERSALS,
  BOUNCES,
  TOP_SPEED2,
  ENERGY_GAIN,
  LATE_Z,
};

enum class Symptom { ESCAPED, GREW, SWELLED, STALLED, REVERSED };

enum class ProbeOutcome { MAX_MISS, END_MISS, EXCESS_MISS, FASTEST, SLOWING, RETREAT, END_DISTANCE, PARTED };

// The terms that some body of a batch uses. The work of the others is skipped.
enum class Term { QUADRATIC, PER_AXIS, WALLS, SOFT_WALLS, LIFT, THRUST, DEPTH };

template <typename Enum>
DEVICE constexpr int bit(Enum constant) {
  return 1 << int(constant);
}

constexpr int BLOCK_THREADS = 128;
constexpr int SAVED_WORDS = 64;

// The one argument of every kernel. One thread runs one body, with its state in registers.
struct Launch {
  // The box that the bodies form: its rank, where each coefficient's table starts, and then, for each dimension from
  // the fastest, its length and each table's stride along it.
  const int* layout;
  const double* tables;
  // Column by column, so that a warp's stores are adjacent.
  double* results;
  // A long run is cut into launches, each short enough for a desktop's watchdog. Between them, states wait here.
  unsigned* saved;
  // Set to 1 by any body that needs another launch.
  int* unfinished;
  int bodies;
  int first_step;
  int end_step;
  int terms;
  // A bit for each outcome that gets a column of results.
  int wanted;
};

// A thread's place in the box. The host sends each coefficient only along the axes on which it varies.
class Cell {
 public:
  DEVICE Cell(const Launch& launch, int body) : tables_(launch.tables) {
    const int* next = launch.layout;
    const int rank = *next++;
#pragma unroll
    for (int c = 0; c < COEFFICIENTS; c++) index_[c] = *next++;
    unsigned rest = body;
#pragma unroll 1
    for (int dimension = 0; dimension < rank; dimension++) {
      const unsigned length = *next++;
      const int digit = rest % length;
      rest /= length;
#pragma unroll
      for (int c = 0; c < COEFFICIENTS; c++) index_[c] += digit * *next++;
    }
  }

  // The host has already rounded the value to the sweep's precision, so the conversion is exact.
  template <typename T>
  DEVICE T get(Coefficient coefficient) const {
    return T(tables_[index_[int(coefficient)]]);
  }

 private:
  const double* tables_;
  int index_[COEFFICIENTS];
};

// A thread's share of the launch's memory.
struct Thread {
  const Launch& launch;
  const int body;

  DEVICE explicit Thread(const Launch& of) : launch(of), body(blockIdx.x * blockDim.x + threadIdx.x) {}

  DEVICE bool spare() const { return body >= launch.bodies; }

  DEVICE void put(long long column, double value) const { launch.results[column * launch.bodies + body] = value; }

  template <typename State>
  DEVICE void restore(State& state) const {
    if (launch.first_step == 0) return;
    unsigned words[sizeof(State) / 4];
#pragma unroll
    for (unsigned i = 0; i < sizeof(State) / 4; i++) words[i] = launch.saved[i * launch.bodies + body];
    memcpy(static_cast<void*>(&state), words, sizeof(State));
  }

  // The host sends no room for states when one launch is enough.
  template <typename State>
  DEVICE void save(const State& state, bool finished) const {
    static_assert(sizeof(State) <= 4 * SAVED_WORDS && sizeof(State) % 4 == 0, "the state must fit its words");
    if (launch.saved == nullptr) return;
    unsigned words[sizeof(State) / 4];
    memcpy(words, &state, sizeof(State));
#pragma unroll
    for (unsigned i = 0; i < sizeof(State) / 4; i++) launch.saved[i * launch.bodies + body] = words[i];
    if (!finished) *launch.unfinished = 1;
  }
};
