// One configuration's run, with its measurements and the signs of trouble. The twin of FlightPasses.java.
#pragma once

#include "steppers.cuh"
#include "walls.cuh"

constexpr int EPOCH_STEPS = 4096;
constexpr double TAU = 1e-4;
constexpr double NOISE_EPSILONS = 1024;
constexpr double NOTICEABLE = 0.01;

template <typename Real>
struct FlightState {
  // The sums stay in Real for an epoch, so that the step loop of a float kernel has no double arithmetic.
  double total_aa = 0, total_ab = 0;
  Real sum_aa = 0, sum_ab = 0;
  Body<Real> body;
  Real top_speed2, top_energy, start_energy, work = 0, late_z = 0, peak_aa = 0, earlier_peak_aa = 0;
  int step = 0, reversals = 0, bounces = 0, symptoms = 0;
  int touching = 0, on_floor = 0, put_back = 0;
};

template <typename Real, typename Scheme>
class Flight {
  using V = Vec<Real>;

 public:
  DEVICE static void run(const Launch& launch, Terms terms) {
    const Thread thread(launch);
    if (thread.spare()) return;
    Flight flight(Cell(launch, thread.body), terms);
    thread.restore(flight.s_);
    if (flight.finished()) return;
    while (!flight.finished() && flight.s_.step < launch.end_step) flight.run_stretch(launch.end_step);
    thread.save(flight.s_, flight.finished());
    if (flight.finished()) flight.report(thread);
  }

 private:
  DEVICE Flight(const Cell& cell, Terms terms)
      : terms_(terms),
        forces_(cell, terms),
        burn_(cell),
        walls_(cell, terms),
        steps_(cell.get<int>(Coefficient::STEPS)),
        escape2_(cell.get<Real>(Coefficient::ESCAPE2)),
        coast_noise2_(cell.get<Real>(Coefficient::COAST_NOISE2)),
        burn_noise2_(cell.get<Real>(Coefficient::BURN_NOISE2)),
        noise2_(coast_noise2_),
        thrust_(V::all(0)) {
    s_.body = Body<Real>::at_start(cell);
    s_.top_speed2 = terms_.squared(s_.body.v);
    s_.top_energy = s_.start_energy = energy(s_.top_speed2);
  }

  DEVICE bool finished() const { return s_.step == steps_ || (s_.symptoms & bit(Symptom::ESCAPED)); }

  DEVICE Real energy(Real speed2) const { return speed2 * Real(0.5) + burn_.gravity * s_.body.p.z; }

  // Does what happens once in a run, then steps up to the next such thing, which keeps the step loops short.
  DEVICE void run_stretch(int latest) {
    const int n = s_.step, tail_steps = (steps_ + 3) / 4, tail = steps_ - tail_steps;
    // With lift the tail is compared with the stretch before it. Otherwise one step shows whether it is on the floor.
    const int watched = terms_.has(Term::LIFT) ? tail - tail_steps : tail - 1;
    if (n % EPOCH_STEPS == 0) add_up_epoch();
    if (n == tail) {
      s_.earlier_peak_aa = s_.peak_aa;
      s_.peak_aa = 0;
      s_.symptoms &= ~bit(Symptom::GREW);
      s_.late_z = Real(-INFINITY);
    }
    int end = least(least(latest, (n / EPOCH_STEPS + 1) * EPOCH_STEPS), n < watched ? watched
                                                                        : n < tail  ? tail
                                                                                    : steps_);
    if (terms_.has(Term::THRUST)) {
      forces_.a0 = burn_.a0(n);
      thrust_ = burn_.thrust(n);
      noise2_ = burn_.on(n) ? burn_noise2_ : coast_noise2_;
      end = burn_.next_change(n, end);
    }
    if (n < watched) {
      run_steps<false>(end);
    } else {
      run_steps<true>(end);
    }
  }

  DEVICE void add_up_epoch() {
    s_.total_aa += s_.sum_aa;
    s_.total_ab += s_.sum_ab;
    s_.sum_aa = s_.sum_ab = 0;
  }

  template <bool LATE>
  DEVICE void run_steps(int end) {
#pragma unroll 1
    for (; s_.step < end; s_.step++) {
      const V a = Scheme::judged_acceleration(forces_, s_.body.v);
      const Step<Real> step = Scheme::take(forces_, s_.body.v);
      if (!(terms_.squared(step.velocity) <= escape2_)) {
        s_.symptoms = bit(Symptom::ESCAPED);
        return;
      }
      const Body<Real> moved{s_.body.p + step.displacement, step.velocity};
      judge<LATE>(a, moved.v);
      if (LATE && s_.step == steps_ - 1 && stalls(moved)) s_.symptoms |= bit(Symptom::STALLED);
      commit<LATE>(moved);
    }
  }

  // Under drag the true acceleration only shrinks and never reverses, so a is compared with a(w).
  template <bool LATE>
  DEVICE void judge(V a, V w) {
    const V v = s_.body.v, next = Scheme::judged_acceleration(forces_, w);
    const Real aa = terms_.squared(a), ab = terms_.dot(a, next);
    s_.sum_aa += aa;
    s_.sum_ab += ab;
    const bool reverses = ab < 0 && aa > noise2_ && terms_.squared(next) > noise2_;
    s_.reversals += reverses;
    if (!LATE) return;

    Real allowed = Real(1 + TAU);
    bool may_chatter = s_.on_floor;
    if (terms_.has(Term::LIFT)) {
      const Real swing = magnitude(forces_.lift) * 2 * forces_.h * raised(terms_.length(v), terms_.length(w));
      allowed = (swing + 1) * (swing + 1) * allowed;
      may_chatter = may_chatter && forces_.lift == 0;
      s_.peak_aa = raised(s_.peak_aa, aa);
    }
    const Real next2 = terms_.squared(next);
    const bool chatter = may_chatter && (chatters(a.x, next.x, v.x, w.x) ||
                                         (terms_.has(Term::DEPTH) && chatters(a.y, next.y, v.y, w.y)));
    if (next2 > allowed * aa + noise2_ || chatter || (reverses && holds(aa, next2))) s_.symptoms |= bit(Symptom::GREW);
  }

  DEVICE static bool holds(Real aa, Real next2) { return next2 >= aa * Real(1 - TAU); }

  // The step must have overshot. Under the vector law, one axis's acceleration can also change sign because of another.
  DEVICE bool chatters(Real a, Real next, Real v, Real w) const {
    return a * next < 0 && (w - v) * next < 0 && holds(a * a, next * next) && a * a > noise2_ &&
           magnitude(w - v) > magnitude(v) * Real(NOTICEABLE);
  }

  DEVICE bool stalls(const Body<Real>& moved) const {
    constexpr double OVER_NOISE = NOTICEABLE / (NOISE_EPSILONS * EPSILON<Real>);
    const bool on_floor = walls_.reaches_floor(moved.p.z);
    const auto free_squared = [&](V u) { return terms_.squared(V{u.x, u.y, on_floor ? 0 : u.z}); };
    const Real aa = free_squared(forces_.acceleration(s_.body.v));
    return holds(aa, free_squared(forces_.acceleration(moved.v))) && aa > noise2_ * Real(OVER_NOISE * OVER_NOISE) &&
           root(free_squared(moved.v - s_.body.v)) <= root(aa) * forces_.h * Real(NOTICEABLE);
  }

  template <bool LATE>
  DEVICE void commit(Body<Real> body) {
    const Touch touch = walls_.act(body);
    if (terms_.has(Term::THRUST)) s_.work += terms_.dot(thrust_, body.p - s_.body.p);
    if (!terms_.has(Term::DEPTH)) {
      // The body has not moved along y, and saying so lets the compiler drop that axis.
      body.p.y = s_.body.p.y;
      body.v.y = 0;
    }
    s_.body = body;
    s_.bounces += touch.put_back && !s_.touching;
    s_.touching = touch.put_back || touch.on_floor;

    const Real speed2 = terms_.squared(body.v);
    s_.top_speed2 = raised(s_.top_speed2, speed2);
    s_.top_energy = raised(s_.top_energy, terms_.has(Term::THRUST) ? energy(speed2) - s_.work : energy(speed2));
    if (LATE) {
      s_.late_z = raised(s_.late_z, body.p.z);
      s_.on_floor = touch.on_floor;
      if (terms_.has(Term::LIFT)) s_.put_back |= touch.put_back;
    }
  }

  DEVICE int symptoms() const {
    if (s_.symptoms & bit(Symptom::ESCAPED)) return s_.symptoms;
    const bool swelled = terms_.has(Term::LIFT) && !s_.put_back &&
                         s_.peak_aa > (1 + NOTICEABLE) * double(s_.earlier_peak_aa) + double(noise2_);
    return s_.symptoms | (swelled ? bit(Symptom::SWELLED) : 0) | (s_.reversals > 0 ? bit(Symptom::REVERSED) : 0);
  }

  DEVICE void report(const Thread& thread) {
    add_up_epoch();
    int column = 0;
    const auto put = [&](Outcome outcome, double value) {
      if (thread.launch.wanted & bit(outcome)) thread.put(column++, value);
    };
    put(Outcome::SYMPTOMS, symptoms());
    put(Outcome::STEPS_RUN, s_.step);
    put(Outcome::X, s_.body.p.x);
    put(Outcome::Y, s_.body.p.y);
    put(Outcome::Z, s_.body.p.z);
    put(Outcome::VX, s_.body.v.x);
    put(Outcome::VY, s_.body.v.y);
    put(Outcome::VZ, s_.body.v.z);
    put(Outcome::SUM_AA, s_.total_aa);
    put(Outcome::SUM_AB, s_.total_ab);
    put(Outcome::REVERSALS, s_.reversals);
    put(Outcome::BOUNCES, s_.bounces);
    put(Outcome::TOP_SPEED2, s_.top_speed2);
    put(Outcome::ENERGY_GAIN, s_.top_energy - s_.start_energy);
    put(Outcome::LATE_Z, s_.late_z);
  }

  const Terms terms_;
  Forces<Real> forces_;
  const Burn<Real> burn_;
  const Walls<Real> walls_;
  const int steps_;
  const Real escape2_, coast_noise2_, burn_noise2_;
  Real noise2_;
  V thrust_;
  FlightState<Real> s_;
};
