#pragma once

#include <optional>
#include <vector>

#include "runtime/process/firing.h"
#include "runtime/process/menus.h"
#include "runtime/process/states.h"

namespace txsc::process {

/// Follows internal steps.
class Closure {
 public:
  Closure(Terms& terms, Menus& menus, Firing& firing, const Limits& limits, const values::Limits& evaluation);

  /// All that internal steps reach from `seeds`, less the states that only wait for a confluent step, and those
  /// whose unknowns can have no other values than in an earlier one.
  States of(TermList& seeds);
  /// Where the internal steps of a state in a closure lead.
  TermSpan targets(const Term* state);
  /// The state that stands for `state`: the end of its confluent steps, or one on their cycle.
  const Term* settle(const Term* state);
  /// The step that `settle` takes first, if any, and its `target`.
  const Move* confluentMove(const Term* state, const Term*& target);
  /// For each of `states`, the number of the internal cycle that it is on; one on no cycle has a number to itself.
  std::vector<std::uint32_t> cycles(TermSpan states);
  /// The place in `states`, which `cycles` was last given, of `target` or of a state that stands for it.
  std::optional<std::uint32_t> placeOf(const Term* target, TermSpan states);

 private:
  bool chooseFirst(const Term* state, TermList& targets);
  States expand(TermList& seeds);
  void checkInterrupt() const;
  ir::SourceRange placeOfInternalStep(const Term* state);
  [[noreturn]] void refuseSlowChain(const Term* state);
  [[noreturn]] void refuseChain(const Term* state, std::size_t steps);

  Terms& terms_;
  Menus& menus_;
  Firing& firing_;
  Limits limits_;
  values::Limits evaluation_;
  std::uint64_t visit_ = 0;
};

}  // namespace txsc::process
