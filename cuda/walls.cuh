// A body, and what the floor and the side walls do to it. The twin of Walls.java.
#pragma once

#include "vec.cuh"

template <typename Real>
struct Body {
  Vec<Real> p, v;

  DEVICE static Body at_start(const Cell& cell) {
    return {{cell.get<Real>(Coefficient::X0), cell.get<Real>(Coefficient::Y0), cell.get<Real>(Coefficient::Z0)},
            {cell.get<Real>(Coefficient::VX0), cell.get<Real>(Coefficient::VY0), cell.get<Real>(Coefficient::VZ0)}};
  }
};

struct Touch {
  bool put_back;  // by any wall
  bool on_floor;  // put back by the floor, or exactly on it
};

template <typename Real>
class Walls {
 public:
  DEVICE Walls(const Cell& cell, Terms terms)
      : terms_(terms),
        floor_(cell.get<Real>(Coefficient::FLOOR)),
        left_(cell.get<Real>(Coefficient::LEFT)),
        right_(cell.get<Real>(Coefficient::RIGHT)),
        rebound_(cell.get<Real>(Coefficient::REBOUND)),
        mirror_(cell.get<Real>(Coefficient::MIRROR)),
        rest_speed_(cell.get<Real>(Coefficient::REST_SPEED)) {}

  DEVICE bool reaches_floor(Real z) const { return z <= floor_; }

  DEVICE Touch act(Body<Real>& body) const {
    if (!terms_.has(Term::WALLS)) return {false, false};
    Touch touch{false, reaches_floor(body.p.z)};
    if (body.p.z < floor_) bounce(body.p.z, body.v.z, floor_, touch);
    if (body.p.x > right_) bounce(body.p.x, body.v.x, right_, touch);
    if (body.p.x < left_) bounce(body.p.x, body.v.x, left_, touch);
    return touch;
  }

 private:
  DEVICE void bounce(Real& position, Real& velocity, Real wall, Touch& touch) const {
    touch.put_back = true;
    velocity = velocity * rebound_;
    if (!terms_.has(Term::SOFT_WALLS)) {
      position = wall;
    } else if (magnitude(velocity) < rest_speed_) {
      position = wall;
      velocity = 0;
    } else {
      position = wall + mirror_ * (wall - position);
    }
  }

  Terms terms_;
  Real floor_, left_, right_, rebound_, mirror_, rest_speed_;
};
