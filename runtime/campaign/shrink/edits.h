// The ways to make a script smaller. Whatever these give is valid until the script changes or its engine collects.
#pragma once

#include "runtime/campaign/shrink/cycles.h"

namespace txsc::campaign::shrink {

/// A row of like edits, any range of which can be made at once.
struct Edits {
  std::string name;  ///< the same for the like row of a smaller script
  std::size_t count;
  std::function<Script(std::size_t begin, std::size_t end)> apply;
  Repairs repairs = Repairs::OnlyRenaming;
};

struct Inputs {
  std::vector<std::size_t> cues;                    ///< the place of each in its script
  std::map<std::string, std::vector<Span>> byKind;  ///< one by one, for the first few kinds
};
Inputs inputsOf(const ir::Program& program, const Script& script);

/// Dropping silences, cycles, any inputs and inputs of one kind, and adding up the numbers of two inputs.
std::vector<Edits> shorteningEdits(values::Evaluator& evaluator, const Script& script, const Cycles& cycles);
/// Leaves out the inputs in `spans`, each with the outputs that follow it.
Script without(const Script& script, std::span<const Span> spans);

/// A value at any depth in an input.
struct Part {
  Value value;
  ir::SortId sort;
};

/// Each once, in the order in which they first occur.
std::vector<Part> partsOf(const ir::Program& program, const Script& script);
/// Making inputs of one kind the same, and setting numbers and strings to 0 and "", or to 1, 2, 3 and "a", "b", "c",
/// wherever they occur.
std::vector<Edits> simplifyingEdits(values::Evaluator& evaluator, const Script& script);
/// Values that could take the place of `part`, the boldest first.
std::vector<Value> simplerThan(values::Evaluator& evaluator, const Part& part);
Script replaced(values::Evaluator& evaluator, const Script& script, std::span<const Part> parts,
                std::span<const Value> replacements);

}  // namespace txsc::campaign::shrink
