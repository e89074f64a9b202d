// A checked behaviour, before it is cut into locations.
#pragma once

#include <variant>
#include <vector>

#include "frontend/lower/typed_expr.h"
#include "ir/behaviour.h"

namespace txsc::frontend {

struct Term {
  struct Let {
    Level level;
    std::string name;
    ir::Formula value;
  };
  /// A node of the IR that holds levels in place of slots, and no ids of behaviours. An edge stands for a prefix.
  using Head = std::variant<ir::Stop, ir::Edge, ir::Instantiate, ir::Guarded, Let, ir::Choice, ir::Parallel, ir::Hide,
                            ir::Enable, ir::Disable, ir::Interrupt>;

  /// Works out what is free in the term. `scope` says how many variables and channels are in scope around it.
  Term(Head top, std::vector<Term> parts, ir::FrameSize scope, ir::SourceRange place);

  Head head;
  std::vector<Term> operands;
  ir::SourceRange range;
  // Both are ascending. Once the term is an operand, it has them only if it is a prefix.
  std::vector<Level> freeVariables;
  std::vector<Level> freeChannels;  ///< the reserved ones included
};

/// Adds the variables that a formula, or the offers and guard of an edge, read.
void addReads(const ir::Formula& formula, std::vector<Level>& variables);
void addReads(const ir::Edge& edge, std::vector<Level>& variables);

}  // namespace txsc::frontend
