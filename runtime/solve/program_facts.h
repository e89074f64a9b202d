#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/solve/interval.h"
#include "runtime/values/evaluator.h"

namespace txsc::solve {

/// What can be said about sorts and functions without knowing any value.
class ProgramFacts {
 public:
  static constexpr std::uint32_t never = ~std::uint32_t{0};

  struct Sort {
    std::vector<ir::ConstructorId> constructors;  ///< those that make a finite value
    std::uint32_t height = never;                 ///< of its lowest value
    bool recursive = false;
  };
  struct Constructor {
    std::uint32_t ordinal = never;  ///< its place in `Sort::constructors`
    std::uint32_t height = never;
    std::uint32_t recursiveFields = 0;  ///< those that can hold a value of its own sort
  };

  explicit ProgramFacts(const values::Evaluator& evaluator);

  const Sort& operator[](ir::SortId sort) const { return sorts_[sort.index]; }
  const Constructor& operator[](ir::ConstructorId constructor) const { return constructors_[constructor.index]; }
  bool hasValues(ir::SortId sort) const { return sorts_[sort.index].height != never; }
  /// The numbers that stand for the values of an Int, a Bool or a Regex, or for the constructors of a sort.
  Interval ordinals(ir::SortId sort) const;
  /// The Int literals, sorted.
  const std::vector<Wide>& constants() const { return constants_; }

  bool isRecursive(ir::FunctionId function);
  /// Whether it calls itself only as its last act.
  bool isLoop(ir::FunctionId function);
  /// Whether one call of it leads to at most one other, which it makes itself.
  bool isLinear(ir::FunctionId function);
  /// Whether each call of itself divides that parameter by a constant.
  bool divides(ir::FunctionId function, std::size_t parameter) const;
  /// Holds every result of an Int function.
  Interval results(ir::FunctionId function);

 private:
  struct Function {
    std::optional<bool> recursive;
    std::optional<bool> loop;
    std::optional<bool> linear;
    std::optional<Interval> results;
  };

  void measureHeights();
  void numberConstructors();
  void findRecursiveSorts();
  bool reaches(ir::ExprId expression, ir::FunctionId target, std::vector<bool>& visited) const;
  bool callsOnlyLast(ir::ExprId expression, ir::FunctionId function, bool last) const;
  std::size_t mostCalls(ir::ExprId expression, ir::FunctionId function) const;
  bool dividesInEachCall(ir::ExprId expression, ir::FunctionId function, std::size_t parameter) const;
  struct Assumption;
  Interval bound(ir::ExprId expression, std::vector<Interval>& slots, const Assumption& assumption);
  Interval boundCall(const ir::Expr& call, std::vector<Interval>& slots, const Assumption& assumption);

  const values::Evaluator& evaluator_;
  const ir::Program& program_;
  std::vector<Sort> sorts_;
  std::vector<Constructor> constructors_;
  std::vector<Function> functions_;
  std::vector<Wide> constants_;
};

inline bool isDataSort(ir::SortId sort) { return sort.index > ir::regexSort.index; }

}  // namespace txsc::solve
