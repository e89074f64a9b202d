// The guided strategy: follows an agenda, for as long as looking ahead pays.
#include <algorithm>
#include <bit>
#include <set>

#include "runtime/guide/agenda.h"
#include "runtime/guide/guide.h"
#include "runtime/guide/search.h"

namespace txsc::guide {
namespace {

using Aim = Episode::Aim;

// Look-ahead runs on credit. Each step earns a little, and more where the model has a state to steer; news earns most.
constexpr Work firstCredit = 1'500'000, mostCredit = 6'000'000, deepestDebt = -100'000;
constexpr Work statelessIncome = 15, statefulIncome = 500, landmarkReward = 20'000, newsReward = 1500;
constexpr Work exploringEffort = 4000, drivingEffort = 600, planningEffort = 30'000;
constexpr std::int64_t roamingInputs = 64;
/// A drive ends when the system keeps answering otherwise than its plans expect.
constexpr int mostIdleInputs = 20;
constexpr int steadyStreak = 6;
constexpr std::int64_t longestApproach = 300, gentleStep = 8, leastRoundReading = 16;
constexpr float orderWeight = 20, paceWeight = 8;
/// Systems count failed attempts and filter duplicates, so one input in so many is sent a few times over.
constexpr std::uint64_t stutterShare = 24;
/// One input in so many is a plain draw, whatever the others promise.
constexpr std::uint64_t fairShare = 16;
/// More than any novelty.
constexpr float decisive = 1e4F;

/// All that is remembered of one run.
struct Course {
  struct Planned {
    Action action;
    std::uint64_t route;
  };

  struct Approach {
    std::int64_t distance = 0;
    int streak = 0;
  };

  Agenda agenda;
  boost::unordered_flat_map<std::uint32_t, Approach> approaches;  ///< in this drive, by site
  Episode episode;
  std::set<std::uint64_t> lingerings;  ///< the shapes that this drive has tried, each with its reading
  std::vector<Planned> plan;           ///< a drive or a repetition goes round it
  std::vector<Planned> stalledPlan;    ///< that of the last drive, if it met a limit
  std::size_t planStep = 0;
  std::size_t literalInputs = 0;  ///< of the plan's next ones, how many keep their values and not just their route
  std::deque<Planned> latest;
  std::optional<std::int64_t> furthest;  ///< in this drive
  bool hasAdvanced = false;              ///< since the plan last started over
  int idleInputs = 0;                    ///< since it last got further
  std::int64_t pace = 0;                 ///< of its last advance
  bool isAtLandmark = false;             ///< the last input reached one, so others may be near
  bool hasState = false;
  Work credit = firstCredit;
  Work penalty = planningEffort;
  std::uint64_t planningGap = 1;
  std::uint64_t explorations = 0;
  unsigned vainWaits = 0;
  bool isWaiting = false;
};

class Guide {
 public:
  Guide(run::Walk& walk, const solve::Options& options)
      : walk_(walk),
        sizes_(walk.engine().evaluator()),
        gauges_(walk.engine().program(), sizes_),
        lookAhead_(walk, gauges_),
        variations_(walk, memory_, options),
        search_(walk, lookAhead_, variations_, memory_) {}

  void restart() {
    course_ = {};
    chosen_ = nullptr;
    hurriedInput_.reset();
    gauges_.restart();
    memory_.restart();
    variations_.restart();
  }

  std::optional<Action> choose(const run::Labels& labels) {
    if (hurriedInput_) return std::exchange(hurriedInput_, std::nullopt);
    chosen_ = nullptr;
    if (course_.episode.inputs <= 0 && course_.credit < 0) course_.episode = {Aim::Roam, roamingInputs};
    if (course_.episode.aim != Aim::Roam || course_.episode.inputs <= 0) onCredit([&] { chosen_ = lookAhead(labels); });
    if (chosen_ != nullptr) return chosen_->action;
    const Preference preference(walk_.engine().solver(), walk_.random().oneIn(4) ? nullptr : &variations_.pool());
    return walk_.draw(walk_.states(), labels);
  }

  /// It also hurries where waiting has been in vain, since an output that is merely allowed may never come.
  bool hurries() {
    const bool wouldHurry = course_.episode.hurried || walk_.random().below(1U << course_.vainWaits / 2) > 0;
    hurriedInput_.reset();
    if (wouldHurry && !walk_.isCrowded() && !walk_.goals().anyLive() &&
        mayOfferAny(walk_.states(), walk_.alphabet().inputs)) {
      const std::optional<Action> input = choose(walk_.alphabet().inputs);
      onCredit([&] { hurriedInput_ = input && lookAhead_.survivesCrossing(*input) ? input : std::nullopt; });
    }
    course_.isWaiting = !hurriedInput_;
    return hurriedInput_.has_value();
  }

  void follow(const run::Step& step) {
    const Trial* trial = std::exchange(chosen_, nullptr);
    hurriedInput_.reset();
    const bool isInput = step.direction != run::Direction::Out;
    if (std::exchange(course_.isWaiting, false)) course_.vainWaits = isInput ? std::min(course_.vainWaits + 1, 12U) : 0;
    if (step.refused || step.action.isSilence()) return;
    course_.credit = std::min(mostCredit, course_.credit + (course_.hasState ? statefulIncome : statelessIncome));
    variations_.follow(step.action, isInput);
    if (trial != nullptr && trial->action == step.action)
      commit(*trial);
    else if (course_.episode.aim == Aim::Roam)
      --course_.episode.inputs;
  }

  void keep(const run::Roots& roots) {
    chosen_ = nullptr;
    hurriedInput_.reset();
    variations_.keep(roots);
    for (Course::Planned& planned : course_.plan) roots.keep(planned.action);
    for (Course::Planned& planned : course_.stalledPlan) roots.keep(planned.action);
    for (Course::Planned& planned : course_.latest) roots.keep(planned.action);
  }

 private:
  /// An error or a limit that only look-ahead has met is not the run's. It may have been slow, so each costs more.
  template <class Look>
  void onCredit(Look look) {
    const Work before = lookAhead_.work();
    try {
      look();
    } catch (const values::Interrupted&) {
      throw;
    } catch (const values::LocatedError&) {
      course_.penalty = std::min(4 * course_.penalty, Work{1} << 50);
      course_.credit -= course_.penalty;
      course_.episode.inputs = 0;
      walk_.tidy();
    }
    course_.credit -= lookAhead_.work() - before;
  }

  const Trial* lookAhead(const run::Labels& labels) {
    using Answers = LookAhead::Answers;
    lookAhead_.expect(labels != walk_.alphabet().inputs ? Answers::None
                      : course_.episode.hurried         ? Answers::Hurried
                                                        : Answers::All);
    if (!search_.begin(labels)) return nullptr;
    while (true) {
      if (course_.episode.inputs <= 0) begin(course_.agenda.next(search_.readings(), walk_.random()));
      if (course_.planStep < course_.plan.size()) search_.addLike(course_.plan[course_.planStep].action);
      const Aim aim = course_.episode.aim;
      if (const Trial* trial = aim == Aim::Drive ? drive() : aim == Aim::Explore ? explore() : repeat()) return trial;
    }
  }

  void begin(const Episode& episode) {
    course_.episode = episode;
    course_.furthest.reset();
    course_.approaches.clear();
    course_.lingerings.clear();
    course_.hasAdvanced = false;
    course_.idleInputs = 0;
    course_.pace = 0;
    course_.literalInputs = 0;
    course_.plan.clear();
    course_.planStep = 0;
    if (episode.aim == Aim::Drive) course_.stalledPlan.clear();
    if (episode.aim == Aim::TurnOver) course_.plan = course_.stalledPlan;
    if (episode.aim != Aim::Repeat) return;
    const std::size_t period =
        std::min<std::size_t>(course_.latest.size(), walk_.random().oneIn(3) ? 2 + walk_.random().below(2) : 1);
    course_.plan.assign(course_.latest.end() - static_cast<std::ptrdiff_t>(period), course_.latest.end());
  }

  template <class Bonus>
  const Trial* best(Bonus bonus) {
    return *std::ranges::max_element(search_.candidates(), {}, [&](const Trial* trial) {
      return trial->novelty + bonus(*trial) + goalBonus(*trial);
    });
  }

  const Trial* explore() {
    if (course_.credit < deepestDebt) course_.episode.inputs = 1;
    if (course_.planStep < course_.plan.size()) return followPlan();
    if (walk_.random().oneIn(fairShare)) return search_.candidates().front();
    search_.widen(exploringEffort, [](const Trial&) { return true; });
    for (const Trial* trial : search_.candidates()) course_.agenda.observe(search_.readings(), trial->readings);
    const Trial* newest = best([&](const Trial& trial) {
      if (isAbrupt(trial)) return -decisive;
      return course_.episode.mindsOrder ? orderWeight * trial.orderNovelty : 0;
    });
    if (walk_.random().oneIn(stutterShare)) {
      adopt(*newest);
      course_.plan.resize(3 + walk_.random().below(3), course_.plan.front());
      return newest;
    }
    if (memory_.reachesLandmark(*newest) || ++course_.explorations % course_.planningGap != 0) return newest;

    const Trial* last =
        search_.plan(planningEffort, [&](const Trial& trial) { return memory_.reachesLandmark(trial); });
    course_.planningGap = last != nullptr ? 1 : std::min<std::uint64_t>(2 * course_.planningGap, 256);
    return last != nullptr ? adopt(*last) : newest;
  }

  /// None once the gauge moves no further. What moved it last is then done four times more, to see the system refuse or
  /// wrap.
  const Trial* drive() {
    if (!course_.furthest) course_.furthest = readingOf(search_.readings());
    if (const Trial* trial = linger()) return trial;
    const auto gain = [&](const Trial& trial) { return readingOf(trial.readings) - *course_.furthest; };
    const auto advances = [&](const Trial& trial) { return gain(trial) > 0 && !isAbrupt(trial); };
    const bool isInPlan = course_.plan.size() > 1 && (course_.planStep > 0 || course_.hasAdvanced);
    search_.widen(course_.credit < 0                          ? 0
                  : course_.isAtLandmark || course_.pace != 1 ? exploringEffort
                                                              : drivingEffort,
                  [&](const Trial& trial) { return advances(trial) || (isInPlan && isPlanned(trial)); });
    for (const Trial* trial : search_.candidates())
      if (course_.isAtLandmark && !advances(*trial) && memory_.reachesLandmark(*trial)) return trial;
    const Trial* direct = best([&](const Trial& trial) {
      if (!advances(trial)) return 0.0F;
      if (isWorthLingering(trial.readings)) return 2 * decisive;
      const auto scale = static_cast<float>(std::bit_width(static_cast<std::uint64_t>(gain(trial))));
      return decisive + paceWeight * (course_.episode.isGentle ? -scale : scale);
    });
    if (advances(*direct)) return isInPlan && isPlanned(*direct) ? direct : adopt(*direct);
    if (isInPlan && std::ranges::any_of(search_.candidates(), [&](const Trial* each) { return isPlanned(*each); }))
      return followPlan();
    if (const Trial* last = course_.credit < deepestDebt ? nullptr : search_.plan(planningEffort, advances))
      return adopt(*last);
    course_.episode.aim = Aim::Repeat;
    course_.literalInputs = 2 * course_.plan.size();
    course_.stalledPlan = course_.plan;
    course_.episode.inputs = 4 * static_cast<std::int64_t>(course_.plan.size());
    return nullptr;
  }

  const Trial* linger() {
    if (!isWorthLingering(search_.readings()) || course_.plan.size() > 1) return nullptr;
    search_.widen(exploringEffort, [](const Trial&) { return true; });
    for (const Trial* trial : search_.candidates())
      if (readingOf(trial->readings) == readingOf(search_.readings()) &&
          course_.lingerings.insert(mix(trial->shape, readingOf(trial->readings))).second)
        return trial;
    return nullptr;
  }

  bool isWorthLingering(const Readings& readings) const {
    const std::int64_t reading = readingOf(readings);
    return course_.episode.lingers && reading >= leastRoundReading &&
           std::has_single_bit(static_cast<std::uint64_t>(reading));
  }

  const Trial* repeat() {
    if (!course_.plan.empty())
      if (const Trial* trial = followPlan(); trial->shape == shapeOf(course_.plan[course_.planStep].action))
        return trial;
    course_.episode.inputs = 0;
    return nullptr;
  }

  const Trial* followPlan() {
    const Course::Planned& planned = course_.plan[course_.planStep];
    search_.widen(0, [&](const Trial& trial) { return isPlanned(trial); });
    const bool isLiteral = course_.episode.aim == Aim::Explore || course_.literalInputs > 0;
    return best([&](const Trial& trial) {
      const int likeness = (trial.shape == shapeOf(planned.action)) + isPlanned(trial) +
                           (isLiteral && trial.action == planned.action ? 2 : 0);
      return decisive * static_cast<float>(likeness);
    });
  }

  /// Clearing a queue would hide what the system has done to its contents.
  bool isAbrupt(const Trial& trial) const {
    return course_.episode.isGentle && readingOf(trial.readings) - readingOf(search_.readings()) > gentleStep;
  }
  bool isPlanned(const Trial& trial) const { return trial.route == course_.plan[course_.planStep].route; }
  std::int64_t readingOf(const Readings& readings) const {
    return course_.episode.direction * readings[course_.episode.gauge];
  }

  /// Gives the plan's first trial.
  const Trial* adopt(const Trial& last) {
    course_.plan.clear();
    course_.planStep = 0;
    for (const Trial* trial = &last;; trial = trial->parent) {
      course_.plan.insert(course_.plan.begin(), {trial->action, trial->route});
      if (trial->parent == nullptr) return trial;
    }
  }

  float goalBonus(const Trial& trial) {
    run::Goals& goals = walk_.goals();
    const run::Label* followed = goals.anyLive() ? goals.followed(*trial.action.label) : nullptr;
    if (followed == nullptr) return 0;
    Engine& engine = walk_.engine();
    float bonus = 0;
    for (const run::Goals::Progress& goal : goals.all()) {
      const States next = engine.after(goal.states, trial.action.on(followed));
      if (engine.enables(next, *engine.label({ir::hitChannel}))) bonus += 8 * decisive;
      if (engine.enables(next, *engine.label({ir::missChannel}))) bonus -= 8 * decisive;
    }
    return bonus;
  }

  /// Whether some comparison has come steadily nearer to equality, and at this pace will get there.
  bool closesIn(const Trial& trial) {
    bool isPromising = false;
    for (const Gap& gap : trial.gaps) {
      Course::Approach& approach = course_.approaches[gap.site.index];
      const std::int64_t pace = std::exchange(approach.distance, gap.distance) - gap.distance;
      approach.streak = pace > 0 ? approach.streak + 1 : 0;
      isPromising |= approach.streak >= steadyStreak && gap.distance / pace <= longestApproach;
    }
    return isPromising;
  }

  void commit(const Trial& trial) {
    const Memory::News news = memory_.remember(trial);
    course_.isAtLandmark = news.landmarks > 0;
    course_.hasState |= trial.state != search_.state();
    course_.credit += landmarkReward * news.landmarks + (news.others > 0 && course_.hasState ? newsReward : 0);
    course_.latest.push_back({trial.action, trial.route});
    if (course_.latest.size() > 3) course_.latest.pop_front();

    Episode& episode = course_.episode;
    if (course_.literalInputs > 0) --course_.literalInputs;
    if (course_.planStep == 0) course_.hasAdvanced = false;
    if (episode.aim != Aim::Drive) {
      episode.inputs -= news.landmarks > 0 && episode.aim == Aim::Explore ? 0 : 1;
    } else if (readingOf(trial.readings) > *course_.furthest) {
      course_.pace = readingOf(trial.readings) - *course_.furthest;
      course_.furthest = readingOf(trial.readings);
      course_.hasAdvanced = true;
      course_.idleInputs = 0;
      if (!closesIn(trial) || episode.inputs > 1) --episode.inputs;
    } else if (++course_.idleInputs > mostIdleInputs) {
      episode.inputs = 0;
    }
    if (course_.planStep < course_.plan.size()) ++course_.planStep;
    if (course_.planStep == course_.plan.size() && episode.aim != Aim::Explore) course_.planStep = 0;
  }

  run::Walk& walk_;
  Sizes sizes_;
  Gauges gauges_;
  Memory memory_;
  LookAhead lookAhead_;
  Variations variations_;
  Search search_;
  Course course_;
  const Trial* chosen_ = nullptr;
  std::optional<Action> hurriedInput_;
};

/// A walk is made with its strategy, so the guide has to wait for it.
class GuidedStrategy final : public run::Strategy {
 public:
  explicit GuidedStrategy(const solve::Options& options) : options_(options) {}

  void restart() override { isGuiding_ = false; }
  std::optional<Action> choose(run::Walk& walk, const run::Labels& labels) override { return of(walk).choose(labels); }
  bool hurries(run::Walk& walk) override { return of(walk).hurries(); }
  void step(const run::Step& step) override {
    if (isGuiding_) guide_->follow(step);
  }
  void keep(const run::Roots& roots) override {
    if (isGuiding_) guide_->keep(roots);
  }

 private:
  Guide& of(run::Walk& walk) {
    if (!guide_) guide_.emplace(walk, options_);
    if (!std::exchange(isGuiding_, true)) guide_->restart();
    return *guide_;
  }

  solve::Options options_;
  std::optional<Guide> guide_;
  bool isGuiding_ = false;
};

}  // namespace

std::unique_ptr<run::Strategy> makeGuidedStrategy(const solve::Options& options) {
  return std::make_unique<GuidedStrategy>(options);
}

}  // namespace txsc::guide
