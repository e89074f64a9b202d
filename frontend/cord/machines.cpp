#include <algorithm>
#include <utility>

#include "frontend/cord/cord.h"
#include "frontend/cord/guide.h"
#include "frontend/cord/slice.h"

namespace txsc::frontend::cord {
namespace {

using Kind = ast::Behaviour::Kind;

class Machines {
 public:
  Machines(const Context& context, const ast::Script& script)
      : context_(context), program_(context.program), script_(script), configs_(context, script.configs) {}

  void run() {
    for (const ast::Machine& machine : script_.machines) declare(machine);
    for (auto& [name, entry] : entries_) resolveInvocations(entry.written->body, entry);
    if (!attempt([&] { buildAlphabet(); })) return;
    GuideWriter writer(program_, alphabet_);
    for (const ast::Machine& machine : script_.machines)
      attempt([&] { program_.machines.push_back(lower(machine.name, sliceOf(machine.name), writer)); });
  }

 private:
  struct Entry {
    enum class Progress { Waiting, Started, Done };
    const ast::Machine* written;
    Config config;
    Progress progress = Progress::Waiting;
    std::optional<Slice> slice;  ///< none if it is wrong
  };
  struct Invocation {
    const Action* action;
    Pattern pattern;
    ir::SourceRange range;
  };

  void declare(const ast::Machine& machine) {
    const auto [place, isNew] = entries_.try_emplace(machine.name.text, Entry{&machine});
    if (!isNew) return context_.redefined("machine", machine.name, place->second.written->name.range);
    Config& config = place->second.config = configs_.merge(machine.configs);
    config.switches.overrideWith(Switches(context_, machine.switches));
  }

  /// The letters depend on all invocations of the script, so those come first.
  void resolveInvocations(const ast::Behaviour& behaviour, Entry& entry) {
    for (const ast::Behaviour& operand : behaviour.operands) resolveInvocations(operand, entry);
    if (behaviour.kind == Kind::Invocation && !attempt([&] { resolve(behaviour, entry.config); }))
      entry.progress = Entry::Progress::Done;
  }

  void resolve(const ast::Behaviour& invocation, const Config& config) {
    const ast::Name& name = invocation.name.last;
    const auto declared = config.actions.find(name.text);
    if (declared == config.actions.end()) {
      if (!entries_.contains(name.text) || invocation.negated) refuseName(name, config);
      if (invocation.arguments) context_.requireCount(name, 0, invocation.arguments->size());
      return;
    }
    const Action* action = declared->second;
    if (action == nullptr) throw Reported();
    if (invocation.result && invocation.result->kind != ast::Expr::Kind::Unknown)
      abandon(context_.diagnostics.report(catalogue::resultValue, invocation.result->range));
    Pattern pattern = action->pattern;
    if (invocation.arguments) {
      std::vector<Pattern>& values = action->parametersOf(pattern);
      context_.requireCount(name, values.size(), invocation.arguments->size());
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = checkValue(context_, (*invocation.arguments)[i], values[i].sort, true);
    }
    invocations_.emplace(&invocation, Invocation{action, std::move(pattern), invocation.range});
  }

  [[noreturn]] void refuseName(const ast::Name& name, const Config& config) const {
    if (!config.isWhole) throw Reported();
    if (std::ranges::count(program_.channels, name.text, &ir::Channel::name) > 0)
      abandon(context_.diagnostics.report(catalogue::undefined, name.range, "action", name.text)
                  .advise("declare the channel as an action in a config of this machine"));
    std::vector<std::string_view> choices = namesIn(config.actions);
    std::ranges::copy(namesIn(entries_), std::back_inserter(choices));
    context_.undefined("action or machine", name, choices);
  }

  template <class Work>
  auto withinLimits(ir::SourceRange range, const Work& work) const {
    try {
      return work();
    } catch (const Scenario::TooLarge& excess) {
      abandon(context_.diagnostics.report(catalogue::scenarioTooLarge, range, excess.limit, excess.unit));
    }
  }

  void buildAlphabet() {
    if (script_.machines.empty()) return;
    withinLimits(script_.machines.front().name.range, [&] {
      for (const Action& action : configs_.allActions()) {
        alphabet_.add(Pattern::anyOn(program_, action.pattern.channel()));
        alphabet_.add(action.pattern);
      }
    });
    for (const auto& entry : invocations_)
      withinLimits(entry.second.range, [&] { alphabet_.add(entry.second.pattern); });
    alphabet_.finish();
  }

  Letters lettersOf(const Pattern& pattern) const {
    Letters letters(alphabet_.size());
    alphabet_.mark(pattern, letters);
    return letters;
  }

  Letters lettersOf(const Config& config) const {
    Letters letters(alphabet_.size());
    for (const auto& [name, action] : config.actions)
      if (action != nullptr) alphabet_.mark(action->pattern, letters);
    return letters;
  }

  static void addDeclared(const Config& config, Slice& slice) {
    for (const auto& [name, action] : config.actions)
      if (action != nullptr) slice.declared.insert(action->pattern.channel());
    slice.switches.overrideWith(config.switches);
  }

  const Slice& sliceOf(const ast::Name& name) {
    Entry& entry = entries_.at(name.text);
    if (entry.progress == Entry::Progress::Started)
      abandon(context_.diagnostics.report(catalogue::circular, name.range, "machine", name.text));
    if (entry.progress == Entry::Progress::Waiting) {
      entry.progress = Entry::Progress::Started;
      attempt([&] {
        Slice slice = evaluate(entry.written->body, entry.config);
        if (slice.scenario)
          slice.scenario = withinLimits(entry.written->body.range, [&] { return minimised(*slice.scenario); });
        addDeclared(entry.config, slice);
        entry.slice = std::move(slice);
      });
      entry.progress = Entry::Progress::Done;
    }
    if (!entry.slice) throw Reported();
    return *entry.slice;
  }

  Slice evaluate(const ast::Behaviour& behaviour, const Config& config) {
    return withinLimits(behaviour.range, [&]() -> Slice {
      switch (behaviour.kind) {
        case Kind::Empty: return {.scenario = Scenario(), .signature = Letters(alphabet_.size())};
        case Kind::AnyAction: return {.scenario = oneOf(lettersOf(config)), .signature = lettersOf(config)};
        case Kind::AnySequence:
          return {.scenario = repeated(oneOf(lettersOf(config)), 0, std::nullopt), .signature = lettersOf(config)};
        case Kind::Invocation: return invoke(behaviour, config);
        case Kind::Repetition: return repeat(behaviour, config);
        case Kind::Construct: return construct(behaviour, config);
        case Kind::Chain: break;
      }
      const Letters anyAction = lettersOf(config);
      Slice slice = evaluate(behaviour.operands.front(), config);
      for (std::size_t i = 0; i < behaviour.operators.size(); ++i)
        slice = applyOperator(context_, std::move(slice), behaviour.operators[i],
                              evaluate(behaviour.operands[i + 1], config), anyAction);
      return slice;
    });
  }

  Slice invoke(const ast::Behaviour& behaviour, const Config& config) {
    const auto found = invocations_.find(&behaviour);
    if (found == invocations_.end()) return sliceOf(behaviour.name.last);
    const Letters letters = lettersOf(found->second.pattern);
    if (!behaviour.negated) return {.scenario = oneOf(letters), .signature = lettersOf(found->second.action->pattern)};
    Letters others = lettersOf(config);
    for (Letter letter = 0; letter < letters.size(); ++letter) others[letter] = others[letter] && !letters[letter];
    return {.scenario = oneOf(others), .signature = lettersOf(config)};
  }

  Slice repeat(const ast::Behaviour& behaviour, const Config& config) {
    if (behaviour.most && behaviour.least > *behaviour.most)
      abandon(context_.diagnostics.report(catalogue::emptyRange, behaviour.range, behaviour.least, *behaviour.most));
    Slice slice = evaluate(behaviour.operands.front(), config);
    requireScenario(context_, slice, behaviour.range, "a repetition");
    slice.scenario = repeated(*slice.scenario, behaviour.least, behaviour.most);
    return slice;
  }

  Slice construct(const ast::Behaviour& behaviour, const Config& config) {
    const std::string& kind = behaviour.words;
    const std::vector<std::string_view> kinds{"model program", "bounded exploration", "accepting paths", "test cases"};
    if (std::ranges::count(kinds, kind) == 0) context_.undefined("construct", {kind, behaviour.wordsRange}, kinds);
    const auto require = [&](bool holds, std::string_view complaint) {
      if (!holds) abandon(context_.diagnostics.report(catalogue::constructForm, behaviour.wordsRange, kind, complaint));
    };
    Switches switches(context_, behaviour.switches);
    if (kind == "model program") {
      require(behaviour.operands.empty(), "takes no `for`");
      return modelProgram(behaviour, switches, config);
    }
    require(!behaviour.operands.empty(), "needs `for` and a behaviour");
    Slice slice = evaluate(behaviour.operands.front(), config);
    require(!slice.suite, "cannot be applied to test cases");
    switches.fallBackOn(config.switches);
    if (kind == "test cases") {
      slice.suite = switches.strategy();
    } else if (kind == "accepting paths") {
      if (slice.scenario) slice.scenario = acceptingPaths(*slice.scenario);
      slice.acceptingPathsOnly = slice.program.has_value();
    } else {
      const std::optional<std::uint32_t> depth = switches.bounds().pathDepth;
      require(depth.has_value(), "needs `where PathDepth = N`");
      if (slice.program)
        slice.pathDepth = std::min(*depth, slice.pathDepth.value_or(*depth));
      else
        slice.scenario = cutAtDepth(*slice.scenario, *depth);
    }
    slice.switches.fallBackOn(switches);
    return slice;
  }

  Slice modelProgram(const ast::Behaviour& behaviour, Switches switches, const Config& outer) {
    Config config = behaviour.from ? configs_.merge({*behaviour.from}) : outer;
    switches.fallBackOn(config.switches);
    switches.fallBackOn(outer.switches);
    config.switches = switches;
    Slice slice{.program = ModelProgram{modelOf(switches.scope(), behaviour.wordsRange)},
                .signature = Letters(alphabet_.size(), true)};
    for (const auto& [name, action] : config.actions)
      if (action != nullptr && action->domain) slice.program->domains.push_back(action);
    addDeclared(config, slice);
    return slice;
  }

  std::uint32_t modelOf(const std::optional<ast::Name>& scope, ir::SourceRange range) const {
    std::vector<std::string_view> names;
    std::vector<std::string> quoted;
    for (const ir::Model& model : program_.models) {
      if (scope ? scope->text == model.name : program_.models.size() == 1) return names.size();
      quoted.push_back(quote(names.emplace_back(model.name)));
    }
    if (scope) context_.undefined("model", *scope, names);
    abandon(context_.diagnostics.report(
        catalogue::needsScope, range,
        names.empty() ? "there is no MODELDEF; compile the script together with its model"
                      : "say with `where scope = \"...\"` which model is meant: " + listAlternatives(quoted)));
  }

  ir::Machine lower(const ast::Name& name, const Slice& slice, GuideWriter& writer) const {
    ir::Machine machine{.name = std::string(name.text),
                        .guide = {.name = std::string(name.text), .range = name.range},
                        .hasScenario = slice.scenario.has_value(),
                        .bounds = slice.switches.bounds(),
                        .acceptingPathsOnly = slice.acceptingPathsOnly,
                        .suite = slice.suite};
    machine.bounds.pathDepth = slice.pathDepth;
    Guide guide{name, slice.scenario ? slice.declared : std::set<ir::ChannelId>(), slice.scenario};
    if (slice.program) {
      machine.model = slice.program->model;
      guide.domains = slice.program->domains;
      for (const Action* action : guide.domains) guide.channels.insert(action->pattern.channel());
    } else {
      machine.outline = outlineOf(*slice.scenario);
    }
    if (!guide.scenario && guide.domains.empty()) return machine;
    machine.guide.goals.push_back({machine.name, writer.write(guide), name.range});
    machine.guide.interface = {sideOf(machine, guide.channels, &ir::Interface::inputs),
                               sideOf(machine, guide.channels, &ir::Interface::outputs)};
    return machine;
  }

  /// Those of `channels` that the machine's model, or without one any model, has on that side.
  std::vector<ir::ChannelId> sideOf(const ir::Machine& machine, const std::set<ir::ChannelId>& channels,
                                    std::vector<ir::ChannelId> ir::Interface::* side) const {
    const std::span<const ir::Model> all = program_.models;
    std::vector<ir::ChannelId> found;
    std::ranges::copy_if(channels, std::back_inserter(found), [&](ir::ChannelId channel) {
      return std::ranges::any_of(machine.model ? all.subspan(*machine.model, 1) : all, [&](const ir::Model& model) {
        return std::ranges::count(model.interface.*side, channel) > 0;
      });
    });
    return found;
  }

  std::vector<ir::OutlineState> outlineOf(const Scenario& scenario) const {
    std::vector<ir::OutlineState> outline;
    for (const Scenario::State& state : scenario.states) {
      outline.push_back({state.isEnd});
      for (const auto& [actions, target] : alphabet_.transitionsOf(state))
        outline.back().steps.push_back({actions.pattern.channel(), textOf(program_, actions), target});
    }
    return outline;
  }

  const Context& context_;
  ir::Program& program_;
  const ast::Script& script_;
  Configs configs_;
  std::map<std::string_view, Entry> entries_;
  std::map<const ast::Behaviour*, Invocation> invocations_;
  Alphabet alphabet_;
};

}  // namespace

void addMachines(const ast::Script& script, ir::Program& program, Diagnostics& diagnostics) {
  const Context context{program, diagnostics};
  Machines(context, script).run();
}

}  // namespace txsc::frontend::cord
