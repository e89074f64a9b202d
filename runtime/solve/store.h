// What the sampler knows and still has to show, with a trail to go back on.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "runtime/solve/interval.h"
#include "runtime/solve/language.h"
#include "runtime/solve/term.h"

namespace txsc::solve {

using VariableId = std::uint32_t;
using GoalId = std::uint32_t;
inline constexpr std::uint32_t noRow = ~std::uint32_t{0};

/// A place, which is an unknown or a field within one, or else an Int term that must not fail.
struct Variable {
  Interval range;  ///< of an Int, or of the ordinals of another sort
  Congruence congruence;
  Node* node = nullptr;
  Term alias;                          ///< what a place that is no Int, Bool or Regex is known to equal
  const Language* language = nullptr;  ///< of a String
  std::uint32_t watchers = noRow;      ///< the head of a list
  std::uint32_t depth = 0;             ///< how many places of a recursive sort lie around it
  bool isPlace = false;
  bool hasParts = false;  ///< a field of it is a place too
  bool feeds = false;     ///< a goal can do nothing until this has a value, so it is drawn early
};

struct Goal {
  enum class Role : std::uint8_t {
    Formula,     ///< `node` gives `truth`
    Definition,  ///< the variable of `node` equals what `node` gives
    Membership,  ///< `node` is in `language`
    AtMost,      ///< `constant` plus the summands is at most 0,
    Zero,        ///< is 0,
    NotZero,     ///< or is not 0
  };

  Wide constant = 0;
  Node* node = nullptr;
  const Language* language = nullptr;
  Node* choice = nullptr;  ///< where it goes on in more than one way
  std::uint32_t firstSummand = 0;
  std::uint32_t summandCount = 0;
  Role role = Role::Formula;
  bool truth = true;
  bool unfolds = false;  ///< calls that scan or loop are unfolded, and not left until they can run natively
  bool passed = false;   ///< the search chose to leave `choice` open, and check the goal on the values it draws
  bool done = false;
  bool queued = false;
};

struct ScaledVariable {
  Wide factor;
  VariableId variable;
};

class Store {
 public:
  /// The size of each table at some moment.
  struct Mark {
    std::uint32_t variables = 0, goals = 0, watchers = 0, summands = 0, choices = 0, savedVariables = 0, savedGoals = 0;
  };

  void clear() { undo({}); }
  /// `other` has no queued goal. This one loses its marks, and nodes then point into it.
  void copy(const Store& other);
  /// No goal is queued.
  Mark mark() {
    protected_ = {size(variables_), size(goals_),          size(watchers_),  size(summands_),
                  size(choices_),   size(savedVariables_), size(savedGoals_)};
    return protected_;
  }
  void undo(const Mark& mark);

  /// Differs after every change, and for every run of a goal.
  std::uint64_t version() const { return version_; }
  void touch() { ++version_; }

  std::uint32_t variableCount() const { return size(variables_); }
  const Variable& operator[](VariableId id) const { return variables_[id]; }
  VariableId find(const Node* node) const {
    return node->variable < variables_.size() && variables_[node->variable].node == node ? node->variable : noRow;
  }
  VariableId add(const Variable& variable) {
    variables_.push_back(variable);
    return variable.node->variable = size(variables_) - 1;
  }
  Variable& edit(VariableId id) {
    ++version_;
    if (id < protected_.variables) savedVariables_.emplace_back(id, variables_[id]);
    return variables_[id];
  }
  /// As `edit`, and queues the goals that watch it.
  Variable& change(VariableId id) {
    for (std::uint32_t next = variables_[id].watchers; next != noRow; next = watchers_[next].next) {
      wake(watchers_[next].goal);
    }
    return edit(id);
  }
  void watch(VariableId id, GoalId goal);
  /// Only the latest few are asked.
  template <class Test>
  bool anyRecentWatcher(VariableId id, const Test& test) const {
    int looks = 8;
    for (std::uint32_t next = variables_[id].watchers; next != noRow && looks-- > 0; next = watchers_[next].next) {
      if (test(watchers_[next].goal)) return true;
    }
    return false;
  }
  /// Whether a goal that is not done depends on it.
  bool isWatched(VariableId id) const {
    std::uint32_t next = variables_[id].watchers;
    while (next != noRow && goals_[watchers_[next].goal].done) next = watchers_[next].next;
    return next != noRow;
  }

  std::uint32_t goalCount() const { return size(goals_); }
  const Goal& goal(GoalId id) const { return goals_[id]; }
  /// The formula goal about `node`, done or not.
  const Goal* findFormula(const Node* node) const {
    if (node->goal >= goals_.size()) return nullptr;
    const Goal& goal = goals_[node->goal];
    return goal.node == node && node->sort == ir::boolSort ? &goal : nullptr;
  }
  /// Queues it too, unless it is done.
  GoalId add(const Goal& goal) {
    const GoalId id = size(goals_);
    goals_.push_back(goal);
    ++version_;
    if (goal.role == Goal::Role::Formula) goal.node->goal = id;
    wake(id);
    return id;
  }
  Goal& editGoal(GoalId id) {
    if (id < protected_.goals) {
      savedGoals_.emplace_back(id, goals_[id]);
      savedGoals_.back().second.queued = false;
    }
    return goals_[id];
  }
  void wake(GoalId id) {
    if (goals_[id].done || goals_[id].queued || id == settling_) return;
    goals_[id].queued = true;
    queue_.push_back(id);
  }
  /// Names the goal, if any, that is running and learns nothing from its own changes.
  void settle(GoalId id) { settling_ = id; }
  /// Gives `noRow` if none is queued.
  GoalId takeQueued() {
    ++version_;
    if (nextQueued_ == queue_.size()) {
      queue_.clear();
      nextQueued_ = 0;
      return noRow;
    }
    goals_[queue_[nextQueued_]].queued = false;
    return queue_[nextQueued_++];
  }

  std::vector<ScaledVariable>& summands() { return summands_; }
  std::span<const ScaledVariable> summandsOf(const Goal& relation) const {
    return {summands_.data() + relation.firstSummand, relation.summandCount};
  }
  /// The goals that came to a choice, in that order. Some have moved on since.
  std::vector<GoalId>& choices() { return choices_; }

 private:
  struct Watcher {
    GoalId goal;
    std::uint32_t next;
  };

  template <class Row>
  static std::uint32_t size(const std::vector<Row>& table) {
    return static_cast<std::uint32_t>(table.size());
  }

  std::vector<Variable> variables_;
  std::vector<Goal> goals_;
  std::vector<Watcher> watchers_;
  std::vector<ScaledVariable> summands_;
  std::vector<GoalId> choices_;
  std::vector<GoalId> queue_;
  std::size_t nextQueued_ = 0;
  GoalId settling_ = noRow;
  std::uint64_t version_ = 1;
  Mark protected_;  ///< rows added since then need not be saved
  std::vector<std::pair<VariableId, Variable>> savedVariables_;
  std::vector<std::pair<GoalId, Goal>> savedGoals_;
};

}  // namespace txsc::solve
