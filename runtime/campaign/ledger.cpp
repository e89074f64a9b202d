#include "runtime/campaign/ledger.h"

#include <algorithm>

namespace txsc::campaign {
namespace {

using report::Status;

/// How far each job may get ahead of the slowest test. It bounds the memory and the open files of early endings.
constexpr std::uint64_t leadPerJob = 64;
constexpr std::size_t mostListedTests = 1000;

}  // namespace

Ledger::Ledger(const Options& options, const Plan& plan) : options_(options), plan_(plan), end_(plan.size()) {}

std::optional<std::uint64_t> Ledger::claim() {
  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return next_ - head_ < leadPerJob * options_.jobs || isVoid(next_); });
  if (isVoid(next_) || options_.isInterrupted()) return std::nullopt;
  return next_++;
}

void Ledger::show(std::uint64_t position, std::string_view lines) {
  if (!options_.listener.lines) return;
  const std::lock_guard lock(mutex_);
  if (isVoid(position)) return;
  if (position == head_)
    options_.listener.lines(lines);
  else
    early_[position].lines.append(lines);
}

void Ledger::enter(std::uint64_t position, Ending ending) {
  const std::lock_guard lock(mutex_);
  if (isVoid(position)) return;
  const Status status = ending.test.status;
  failures_ += status == Status::Fail ? 1 : 0;
  // After an interruption all tests under way are booked, since one of them may have failed. Likewise one log's
  // INCONCLUSIVE must not hide another's FAIL.
  const bool goesOn = options_.keepsGoing || plan_.isSuite() || !options_.logs.empty() || ending.wasInterrupted;
  if (status == Status::Error || (status != Status::Pass && !goesOn)) end_ = position + 1;
  if (position == head_) {
    book(ending);
    catchUp();
  } else {
    early_[position].ending = std::move(ending);
  }
  advanced_.notify_all();
}

void Ledger::catchUp() {
  for (auto first = early_.begin(); first != early_.end() && first->first == head_ && !isVoid(head_);
       first = early_.erase(first)) {
    first->second.lines.pour(options_.listener.lines);
    if (first->second.ending) book(*first->second.ending);
  }
}

void Ledger::book(Ending& ending) {
  report::Test& test = ending.test;
  test.number = plan_.numberAt(head_++);
  wasInterrupted_ |= ending.wasInterrupted;
  results_.totals.add(ending.totals);
  results_.passed += test.status == Status::Pass ? 1 : 0;
  results_.missed += test.status == Status::Missed ? 1 : 0;
  bool isListed = results_.tests.size() < mostListedTests || plan_.isSuite();
  if (ending.evidence) {
    const auto like =
        std::ranges::find(evidence_, test.likeness, [](const Evidence& each) { return each.finding.first.likeness; });
    if (like == evidence_.end()) {
      test.name = plan_.nameOf(test.number);
      evidence_.emplace_back(std::move(*ending.evidence)).finding.first = test;
      isListed = true;
    } else {
      ++like->finding.count;
    }
  }
  if (!isListed) return;
  test.name = plan_.nameOf(test.number);
  results_.tests.push_back(std::move(test));
}

void Ledger::abandon() {
  const std::lock_guard lock(mutex_);
  end_ = 0;
  advanced_.notify_all();
}

void Ledger::tell(Progress& progress) {
  const std::lock_guard lock(mutex_);
  progress.tests = plan_.size();
  progress.testsDone = head_;
  progress.failures = failures_;
}

}  // namespace txsc::campaign
