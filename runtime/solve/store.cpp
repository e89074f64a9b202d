#include "runtime/solve/store.h"

namespace txsc::solve {

namespace {

template <class Row>
void truncate(std::vector<Row>& table, std::uint32_t size) {
  table.erase(table.begin() + size, table.end());
}

template <class Row>
void restore(std::vector<Row>& table, std::uint32_t size, std::vector<std::pair<std::uint32_t, Row>>& saved,
             std::uint32_t savedSize) {
  for (std::size_t next = saved.size(); next-- > savedSize;) {
    if (saved[next].first < size) table[saved[next].first] = saved[next].second;
  }
  truncate(saved, savedSize);
  truncate(table, size);
}

}  // namespace

void Store::undo(const Mark& mark) {
  while (takeQueued() != noRow) {
  }
  restore(variables_, mark.variables, savedVariables_, mark.savedVariables);
  restore(goals_, mark.goals, savedGoals_, mark.savedGoals);
  truncate(watchers_, mark.watchers);
  truncate(summands_, mark.summands);
  truncate(choices_, mark.choices);
  protected_ = mark;
}

void Store::copy(const Store& other) {
  clear();
  variables_ = other.variables_;
  goals_ = other.goals_;
  watchers_ = other.watchers_;
  summands_ = other.summands_;
  choices_ = other.choices_;
  for (VariableId id = 0; id < variables_.size(); ++id) variables_[id].node->variable = id;
  for (GoalId id = 0; id < goals_.size(); ++id) {
    if (goals_[id].role == Goal::Role::Formula) goals_[id].node->goal = id;
  }
}

void Store::watch(VariableId id, GoalId goal) {
  // A goal that runs again asks again. Looking at the latest few catches that, and a repeat does no harm.
  if (anyRecentWatcher(id, [&](GoalId watcher) { return watcher == goal; })) return;
  watchers_.push_back({goal, variables_[id].watchers});
  edit(id).watchers = size(watchers_) - 1;
}

}  // namespace txsc::solve
