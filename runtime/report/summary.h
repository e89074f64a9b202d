#pragma once

#include <string>

#include "runtime/run/outcome.h"

namespace txsc::report {

/// The sums over all runs of a call.
struct Totals {
  std::uint64_t runs = 0;
  std::uint64_t steps = 0;
  std::uint64_t reordered = 0;
  std::size_t largestStateSet = 0;
  std::size_t jobs = 1;
  run::Duration time{};
  run::Duration waiting{};  ///< on the other side
  solve::Statistics solving;

  void add(const run::Outcome& outcome);
  /// Of runs that went on beside these, so the time is the longer of the two.
  void add(const Totals& other);
};

inline double secondsOf(run::Duration time) { return std::chrono::duration<double>(time).count(); }
/// `1 input`, `2 inputs`.
std::string counted(std::uint64_t count, std::string_view noun);

/// `100 steps in 0.012 s, 0 solver calls`, with a line end. Scripts read it, so these words are the same for any
/// number.
std::string summary(const Totals& totals);
/// Where the time went, the size of the state set, and the guards that reached the solver.
std::string statistics(const ir::Program& program, const Totals& totals);

}  // namespace txsc::report
