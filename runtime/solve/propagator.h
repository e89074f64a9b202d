#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/solve/distribution.h"
#include "runtime/solve/languages.h"
#include "runtime/solve/store.h"
#include "runtime/solve/term_graph.h"
#include "runtime/values/stack_gauge.h"

namespace txsc::solve {

/// Draws the consequences of goals, without making a choice. Whatever it concludes holds in every solution, so a
/// conflict proves that there is none. It may miss that a term fails, so native code has the last word on a solution.
///
/// The functions that give a bool give false on a conflict.
class Propagator {
 public:
  /// True and False leave room for a failure.
  enum class Truth : std::uint8_t { False, True, Fails, Open };

  /// Which recursive calls are unfolded. The others wait until they can run natively.
  enum class Unfolding : std::uint8_t { Builders, BuildersAndReaders, All };

  Propagator(values::Evaluator& evaluator, ProgramFacts& facts, TermGraph& graph, Languages& languages, Store& store);

  /// The store after a formula that many questions begin with, or after one of the first choices that follow it. Taking
  /// it is the same in every way as working it out, the fuel included.
  struct Opening {
    struct Choice {
      GoalId goal;
      bool branch;
      std::unique_ptr<Opening> result;
    };
    Store store;
    std::int64_t steps;
    bool guessed;
    bool leftReader;
    std::uint32_t depth = 0;
    std::vector<Choice> choices;
  };

  /// Empties the store, and draws the consequences of `constraints`.
  bool start(Terms constraints, Unfolding unfolding);
  /// The opening that `start` left in the store, if there is nothing else in it.
  Opening* opening() const { return opening_; }
  /// The store holds `from`, and has no mark. Takes it to the result of a choice, if that is remembered.
  Opening* recall(const Opening& from, GoalId goal, bool branch);
  /// The choice took the store from `from` to where it is, in so many steps. Null if that is not worth keeping.
  Opening* remember(Opening& from, GoalId goal, bool branch, std::int64_t steps);
  /// For when terms or languages are freed.
  void forget() { openings_.clear(); }
  /// Limits the work from here on. When the fuel is gone, every step reports a conflict.
  void refuel(std::int64_t steps) { fuel_ = steps; }
  std::int64_t fuel() const { return fuel_; }
  /// The fuel is gone too when the stack is.
  bool hasRoom() {
    if (stack_.isLow()) fuel_ = 0;
    return fuel_ > 0;
  }
  /// Whether a conflict since the start may have been no real one.
  bool hasGuessed() const { return guessed_; }

  bool unfoldsAtOnce(const Node& call) const {
    return call.recursion == Recursion::Builds ||
           (call.recursion == Recursion::Reads && unfolding_ != Unfolding::Builders);
  }
  /// Whether a call that `Reads` has been left to run natively since the start.
  bool hasLeftReader() const { return leftReader_; }

  /// Later requirements treat calls as this goal does.
  void actFor(GoalId goal) { unfolds_ = store_.goal(goal).unfolds; }
  bool require(Term formula, bool truth);
  bool restrict(VariableId id, const Interval& range);
  bool bindString(VariableId id, values::Value text);
  /// Runs the queued goals until none is left.
  bool propagate();

  Truth truthOf(Term formula);
  /// `term` with the aliases and decided conditions at its top resolved.
  Term plainest(Term term) { return reduce(term, Demand::None).term; }
  /// The variable of `term`, if it is a place that has no value yet.
  VariableId placeOf(Term term) { return asPlace(plainest(term)); }
  /// The variable for the length of a String place, if a goal speaks of that.
  VariableId lengthOf(VariableId id) { return store_.find(graph_.length(store_[id].node).node()); }
  std::optional<std::size_t> knownLength(VariableId id);
  /// Gives nothing while a place that it needs is open; `missing` then tells which.
  std::optional<values::Value> evaluate(Term term);
  VariableId missing() const { return consulted_.empty() ? noRow : consulted_.back(); }
  /// As `evaluate`, but draws a value for each open place. No goal may depend on those.
  std::optional<values::Value> complete(Term term, Distribution& distribution);

 private:
  /// A term whose outermost operation is as plain as the store can make it.
  struct Reduced {
    Term term;
    bool stuck = false;  ///< it waits for a choice or a value
  };
  /// With `Defined` the term must not fail, which decides the constructors that its accessors need.
  enum class Demand : bool { None, Defined };
  enum class Progress : std::uint8_t { Conflict, Done, Waits };
  static Progress doneIf(bool consistent) { return consistent ? Progress::Done : Progress::Conflict; }
  static Truth truthFor(bool truth) { return truth ? Truth::True : Truth::False; }

  /// Takes a step's fuel, and says whether there is more.
  bool spend() {
    --fuel_;
    return hasRoom();
  }

  // reduction.cpp: what terms give under the store.
  Reduced reduce(Term term, Demand demand);
  Reduced reduceAfresh(Term term, Demand demand);
  Reduced reduceField(Node* node, Demand demand);
  Reduced reduceCall(Node* node, Demand demand);
  Reduced reduceStrict(Node* node, Demand demand);
  Reduced stuckAt(Node* node, Demand demand);
  VariableId addPlace(Node* node, std::uint32_t depth);
  VariableId asPlace(Term reduced) const;
  Interval constructorsOf(Term reduced) const;
  std::optional<values::Value> evaluatePlace(VariableId id);
  std::optional<values::Value> evaluateData(VariableId id);
  std::optional<values::Value> evaluateOperation(Node* node);
  values::Value apply(const Node& node, values::Values operands);
  values::Value applyCall(const Node& call, values::Values arguments);
  Truth truthOfNode(Node* node);
  Truth truthOfJunction(const Node& node);
  Truth truthOfTest(const Node& node);
  Truth truthOfEquality(Term left, Term right, ir::SortId sort);
  Truth truthOfComparison(Node* node);
  Truth truthByEvaluation(Node* node);
  void consult(VariableId id) { consulted_.push_back(id); }

  // openings.cpp
  bool open(Node* formula);
  void take(const Opening& opening);
  std::unique_ptr<Opening> snapshot(std::int64_t steps) const;

  // propagator.cpp: formulas and constructors.
  bool run(GoalId id);
  void addGoal(Goal goal);
  bool demandDefined(Term term);
  Progress runFormula(Node* node, bool truth);
  Progress runAlternatives(Node* node, bool truth);
  Progress runConditional(Node* node, bool truth);
  Progress runTest(const Node& node, bool truth);
  Progress runEquality(const Node& node, bool truth);
  Progress unifyData(Term left, Term right, ir::SortId sort);
  Progress exclude(VariableId id, Wide number);
  static Progress check(Truth found, bool wanted);

  // integer_goals.cpp
  VariableId integerVariable(Node* node);
  std::optional<Interval> demandRange(Term integer);
  bool append(Goal& relation, Wide factor, Term integer);
  bool append(Goal& relation, Wide factor, const LinearForm& form);
  void appendAtom(Goal& relation, Wide factor, Node* atom);
  Goal newRelation(Goal::Role role) {
    return {.firstSummand = static_cast<std::uint32_t>(store_.summands().size()), .role = role};
  }
  struct Multiple {
    Wide factor;
    Term term;
  };
  Progress requireSumZero(std::initializer_list<Multiple> multiples);
  Progress runComparison(Node* node, bool truth);
  Progress postRelation(const Goal& relation);
  Progress runRelation(const Goal& relation);
  std::optional<Progress> runPlainSum(const Goal& equation);
  Progress runAtMost(const Goal& relation, int sign);
  bool isContradicted(const Goal& relation) const;
  Progress runNotZero(const Goal& relation);
  bool deriveCongruences(const Goal& relation);
  Progress runDefinition(Node* node);
  bool narrowConditional(Node* node);
  Progress runProduct(Node* node);
  bool boundFactor(Node* factor, Interval other, Interval result);
  Progress runDivision(Node* node);
  void awaitOperand(Term integer);

  // string_goals.cpp
  bool limitDigits(Term number, Wide length);
  Progress runLength(Node* node);
  Progress runMatches(Node* node, bool truth);
  Progress runStringEquality(Node* node, bool truth);
  Progress aliasString(VariableId id, Term other);
  bool isFreeOf(Term term, VariableId id);
  Progress requireMember(Term text, const Language* language);
  Progress runMembership(Term text, const Language* language);
  Progress runConcatMembership(const Node& node, const Language* language);
  Progress runAtMembership(Node* node, const Language* language);
  Progress runNumeralMembership(const Node& node, const Language* language);
  Progress checkMembership(Term text, const Language* language);

  values::Evaluator& evaluator_;
  const ir::Program& program_;
  ProgramFacts& facts_;
  TermGraph& graph_;
  Languages& languages_;
  Store& store_;
  values::StackGauge stack_;
  std::int64_t fuel_ = 0;
  bool guessed_ = false;
  bool leftReader_ = false;
  Unfolding unfolding_ = Unfolding::All;
  Distribution* filler_ = nullptr;  ///< during `complete`

  /// Null for a formula that came up only once.
  boost::unordered_flat_map<std::pair<const Node*, Unfolding>, std::unique_ptr<Opening>> openings_;
  Opening* opening_ = nullptr;

  // About the goal that is running.
  bool unfolds_ = false;
  Node* choice_ = nullptr;
  std::vector<VariableId> consulted_;  ///< the open variables that it looked at
};

}  // namespace txsc::solve
