// What a campaign found, as plain data. Every report renders this, and JSON holds all of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/guide/coverage.h"
#include "runtime/report/summary.h"

namespace txsc::report {

/// From best to worst. `Missed` is a suite's test that ended without a fault, but away from its goal.
enum class Status { Pass, Missed, Inconclusive, Error, Fail };

/// A run, the test for one goal of a suite, or the check of one log.
struct Test {
  std::string name;
  std::uint64_t number = 0;  ///< its place in the campaign, from 0, over all shards
  std::uint64_t seed = 0;
  Status status = Status::Pass;
  std::string reason;
  std::uint64_t steps = 0;
  double seconds = 0;
  std::string likeness;  ///< of its finding, if it has one
};

struct TraceStep {
  std::uint64_t number = 0;
  run::Direction direction = run::Direction::Unmarked;
  std::string action;
  std::optional<std::string> line;  ///< on the wire
  double seconds = 0;               ///< since the run began
};

struct Shrinking {
  enum class End { Finished, OutOfTime, NotReproduced, Stopped };

  End end = End::Finished;
  std::uint64_t inputsBefore = 0;
  std::uint64_t inputsAfter = 0;
  std::uint64_t restarts = 0;
  double seconds = 0;
  std::string obstacle;   ///< the error that stopped it
  bool replayed = false;  ///< the finding now tells of the short trace, which failed again in a plain replay
};

/// Tests that went wrong in the same way, with the evidence of the first.
struct Finding {
  Test first;
  std::uint64_t count = 1;
  run::Outcome outcome;      ///< of an error, only the reason and the place
  std::string systemEnding;  ///< `exited with status 3`; empty if it still ran
  std::string systemOutput;
  std::vector<TraceStep> trace;  ///< the last steps, abridged
  std::optional<Shrinking> shrinking;
  std::string replayCommand;
};

/// One call of a tester.
struct Call {
  std::string commandLine;
  std::string model;
  std::uint64_t seed = 0;
  std::uint64_t shard = 1;
  std::uint64_t shards = 1;
  bool interrupted = false;  ///< before all its tests had ended
};

/// Apart from the sources, all its texts are printable, but for the line ends in an error and in a system's output.
struct Results {
  ir::Sources sources;
  std::vector<Call> calls;
  bool isSuite = false;
  bool isMerged = false;  ///< meant as a whole campaign, whereas one shard is all that its own call was asked for
  Totals totals;
  std::uint64_t passed = 0;
  std::uint64_t missed = 0;
  std::vector<Test> tests;        ///< all of a suite; of many runs, the first ones and those of the findings
  std::vector<Finding> findings;  ///< the worst first, then the earliest
  guide::Coverage coverage;
};

struct Conclusion {
  Status status;
  std::string line;  ///< `PASS`, or `FAIL at step 4: ...`
};

Conclusion conclude(const Results& results);
std::string verdictLine(const Finding& finding);
Status statusOf(run::Verdict verdict);
std::string_view nameOf(Status status);
int exitStatusOf(Status status);

/// Whether `left` comes first in a list of findings.
bool outranks(const Finding& left, const Finding& right);
/// Adds the results of another call. Throws a `UsageError` if they are of another specification.
void merge(Results& results, Results more);

}  // namespace txsc::report
