// The entry points of one module. It is compiled once for each SCHEME of steppers.cuh and each REAL, so that the driver
// has only the kernels of the steppers in a sweep to assemble.
#include "flight.cuh"
#include "probe.cuh"
#include "record.cuh"

#define JOIN(name, scheme, real) name##_##scheme##_##real
#define NAMED(name, scheme, real) JOIN(name, scheme, real)
// Asking for only one resident block keeps ptxas from spilling a few registers to fit another.
#define KERNEL(name) \
  extern "C" __global__ void __launch_bounds__(BLOCK_THREADS, 1) NAMED(name, SCHEME, REAL)(const Launch launch)

// Most sweeps stay in the x-z plane, with plain walls or none, and have no lift or thrust. They get a kernel for each
// kind of drag, which holds nothing else in its registers.
KERNEL(fly_linear) { Flight<REAL, SCHEME>::run(launch, Terms{launch.terms & bit(Term::WALLS)}); }

KERNEL(fly_vector) {
  Flight<REAL, SCHEME>::run(launch, Terms{(launch.terms & bit(Term::WALLS)) | bit(Term::QUADRATIC)});
}

KERNEL(fly_per_axis) {
  Flight<REAL, SCHEME>::run(launch,
                            Terms{(launch.terms & bit(Term::WALLS)) | bit(Term::QUADRATIC) | bit(Term::PER_AXIS)});
}

KERNEL(fly_general) { Flight<REAL, SCHEME>::run(launch, Terms{launch.terms | bit(Term::DEPTH)}); }

KERNEL(probe) { probe<REAL, SCHEME>(launch, Terms{launch.terms & ~bit(Term::LIFT)}); }

KERNEL(record) { record<REAL, SCHEME>(launch, Terms{launch.terms | bit(Term::DEPTH)}); }
