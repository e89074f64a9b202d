#include "runtime/campaign/shrink/shrink.h"

#include <limits>

#include "runtime/campaign/shrink/edits.h"
#include "runtime/campaign/shrink/oracle.h"

namespace txsc::campaign::shrink {
namespace {

using End = report::Shrinking::End;

constexpr int coarseLevels = 4;
constexpr int allLevels = std::numeric_limits<std::size_t>::digits - 1;
/// Every pair of inputs is tried in a script of at most this many.
constexpr std::size_t mostForPairs = 14;
constexpr int mostRounds = 3;

/// Decides which candidates to offer, the boldest first, so that the best one is good whenever the time runs out.
class Search {
 public:
  explicit Search(Oracle& oracle) : oracle_(oracle), evaluator_(oracle.walk().engine().evaluator()) {}

  void run() {
    keepOnlyTheEnd();
    for (std::uint64_t version = 0; std::exchange(version, oracle_.version()) != oracle_.version();) {
      // With equal values more states repeat, and more candidates are the same.
      for (const int levels : {1, coarseLevels, allLevels}) {
        bisect(Aim::Shorten, levels);
        bisect(Aim::Simplify, levels);
      }
      if (!dropPair()) simplifyEachPart();
    }
  }

 private:
  enum class Aim { Shorten, Simplify };

  void keepOnlyTheEnd() {
    for (std::size_t kept = 0; 2 * kept < oracle_.size().inputs; kept = std::max<std::size_t>(1, 2 * kept))
      if (drop({{0, oracle_.size().inputs - kept}})) return;
  }

  bool drop(const std::vector<Span>& spans) { return oracle_.offer(without(oracle_.best(), spans), Repairs::Any); }

  /// Makes each row of edits whole, then in halves, in quarters and so on. After a large gain it starts again.
  void bisect(Aim aim, int levels) {
    for (int level = 0; level < levels; ++level) {
      const std::size_t inputs = oracle_.size().inputs;
      std::vector<std::string> names;
      for (const Edits& row : edits(aim))
        if (row.count > (std::size_t{1} << level) / 2) names.push_back(row.name);
      if (names.empty()) return;
      for (const std::string& name : names) {
        sweep(aim, name, level);
        if (4 * oracle_.size().inputs >= 3 * inputs) continue;
        level = -1;
        break;
      }
    }
  }

  void sweep(Aim aim, const std::string& name, int level) {
    std::size_t size = 0;
    for (std::size_t begin = 0;;) {
      const std::vector<Edits>& rows = edits(aim);
      const auto row = std::ranges::find(rows, name, &Edits::name);
      if (row == rows.end() || begin >= row->count) return;
      if (size == 0) size = ((row->count - 1) >> level) + 1;
      if (!oracle_.offer(row->apply(begin, std::min(begin + size, row->count)), row->repairs)) begin += size;
    }
  }

  const std::vector<Edits>& edits(Aim aim) {
    if (aim == Aim::Shorten && std::exchange(cyclesVersion_, oracle_.version()) != oracle_.version())
      cycles_ = findCycles(oracle_.walk(), oracle_.best(), oracle_.deadline());
    const auto key = std::tuple(aim, oracle_.version(), evaluator_.epoch());
    if (std::exchange(editsKey_, key) != key)
      edits_ = aim == Aim::Shorten ? shorteningEdits(evaluator_, oracle_.best(), cycles_)
                                   : simplifyingEdits(evaluator_, oracle_.best());
    return edits_;
  }

  /// Two inputs may undo each other in a way that the model does not show.
  bool dropPair() {
    const std::size_t inputs = oracle_.size().inputs;
    for (std::size_t distance = 1; distance < (inputs <= mostForPairs ? inputs : 2); ++distance)
      for (std::size_t first = 0; first + distance < inputs; ++first)
        if (drop({{first, first + 1}, {first + distance, first + distance + 1}})) return true;
    return false;
  }

  void simplifyEachPart() {
    for (std::size_t index = 0, choice = 0;;) {
      const std::vector<Part> parts = partsOf(evaluator_.program(), oracle_.best());
      if (index >= parts.size()) return;
      const std::vector<Value> simpler = simplerThan(evaluator_, parts[index]);
      if (choice >= simpler.size()) {
        ++index;
        choice = 0;
      } else if (!replace(parts[index], simpler[choice])) {
        ++choice;
      }
    }
  }

  bool replace(const Part& part, Value value) {
    const ir::Program& program = evaluator_.program();
    return weightOf(program, value, part.sort) < weightOf(program, part.value, part.sort) &&
           oracle_.offer(replaced(evaluator_, oracle_.best(), {&part, 1}, {&value, 1}), Repairs::OnlyRenaming);
  }

  Oracle& oracle_;
  values::Evaluator& evaluator_;
  Cycles cycles_;
  std::uint64_t cyclesVersion_ = 0;
  std::vector<Edits> edits_;
  std::tuple<Aim, std::uint64_t, std::uint64_t> editsKey_;
};

/// A hasty trial may have seen a failure that is none. Then it all starts again, at a slower pace.
std::optional<Evidence> searchAndConfirm(Oracle& oracle, End& end) {
  for (int round = 0; round < mostRounds && end == End::Finished; ++round) {
    bool isReproduced = false;
    try {
      isReproduced = oracle.reproduce();
      if (!isReproduced) break;
      Search(oracle).run();
    } catch (const Halt& halt) {
      if (halt.isInterrupted) throw;
      end = End::OutOfTime;
    }
    if (isReproduced)
      if (std::optional<Evidence> evidence = oracle.confirm()) return evidence;
  }
  if (end == End::Finished) end = End::NotReproduced;
  return std::nullopt;
}

}  // namespace

void shrink(values::CompiledProgram compiled, const Options& options, Duration time, bool keepsLikeness,
            Evidence& failure) {
  const auto work = [&] {
    run::Engine engine(compiled, options.engine);
    Oracle oracle(engine, options, time, keepsLikeness, failure);
    report::Shrinking shrinking;
    std::optional<Evidence> shrunk;
    try {
      shrunk = searchAndConfirm(oracle, shrinking.end);
    } catch (const Halt&) {
      shrinking.end = End::Stopped;
    } catch (const std::runtime_error& error) {
      shrinking.end = End::Stopped;
      if (!options.isInterrupted()) shrinking.obstacle = ir::printable(error.what());
    }
    const ShrinkProgress progress = oracle.progress();
    shrinking.inputsBefore = shrinking.inputsAfter = progress.inputsBefore;
    shrinking.restarts = progress.restarts;
    shrinking.seconds = report::secondsOf(progress.elapsed);
    if (shrunk) {
      shrinking.replayed = true;
      shrinking.inputsAfter = shrunk->inputs;
      const std::string likeness = shrunk->finding.first.likeness;
      shrunk->finding.first = failure.finding.first;
      shrunk->finding.first.likeness = likeness;
      shrunk->finding.count = failure.finding.count;
      failure = std::move(*shrunk);
    }
    failure.finding.shrinking = shrinking;
  };
  values::onLargeStack(work, options.engine.evaluation);
}

}  // namespace txsc::campaign::shrink
