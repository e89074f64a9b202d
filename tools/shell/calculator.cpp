#include "tools/shell/calculator.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <map>

#include "ir/walk.h"
#include "runtime/report/console.h"
#include "runtime/report/summary.h"
#include "runtime/values/text_form.h"
#include "tools/shell/words.h"

namespace txsc::shell {
namespace {

using run::UsageError;
using solve::Answer;
using values::Value;

Constant constantOf(values::Evaluator& evaluator, Value value, ir::SortId sort) {
  Constant constant{.sort = sort, .shown = evaluator.show(value, sort)};
  evaluator.write(value, sort, constant.literal);
  return constant;
}

Value valueOf(values::Evaluator& evaluator, const Constant& constant) {
  std::string_view text = constant.literal;
  std::string problem;
  const std::optional<Value> value = evaluator.read(text, constant.sort, problem);
  if (!value) throw UsageError(problem);
  return *value;
}

bool reads(const ir::Program& program, const ir::Function& function, std::size_t slot) {
  return std::ranges::any_of(ir::subtree(program, function.body), [&](ir::ExprId id) {
    return program.expressions[id].op == ir::Op::Variable && program.expressions[id].index == slot;
  });
}

/// Whether `found` is the only solution; `Unknown` if not.
Answer requireUnique(solve::Solver& solver, Value constraint, values::Values unknowns, const solve::Bindings& found) {
  std::vector<Value> same;
  for (Value unknown : unknowns)
    same.push_back(solver.equal(unknown, *found[solve::Solver::numberOf(unknown)], values::openTerm(unknown).sort));
  const std::array another{constraint, solver.noneExists({}, same)};
  return solver.satisfiable(another) == Answer::None ? Answer::Found : Answer::Unknown;
}

}  // namespace

EvaluationError::EvaluationError(const ir::Program& program, const values::LocatedError& error)
    : UsageError(std::string(trimmed(report::renderError(program, error, false)))) {}

Calculator::Calculator(const Specification& specification, const values::Limits& limits)
    : specification_(specification), limits_(limits) {}

void Calculator::requireFresh(std::string_view name, std::string_view kind) const {
  if (findNamed(variables_, name) != nullptr || findNamed(constants_, name) != nullptr)
    throw UsageError(fmt::format("double {} names: {}", kind, name));
  const auto continuesName = [](unsigned char byte) { return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0; };
  if (name.empty() || (name[0] >= '0' && name[0] <= 'Z') || !std::ranges::all_of(name, continuesName))
    throw UsageError(fmt::format("`{}` is not the name of a {}, which starts with a small letter", name, kind));
}

ir::SortId Calculator::sortNamed(std::string_view name) const {
  const ir::Table<ir::Sort>& sorts = specification_.program().sorts;
  const ir::Sort* sort = findNamed(sorts, name);
  if (sort == nullptr)
    throw UsageError(name.empty() ? "expected `:: Sort`" : fmt::format("there is no sort `{}`", name));
  return sorts.idOf(*sort);
}

void Calculator::declare(std::string_view text) {
  Calculator extended = *this;
  for (std::string_view group : split(text, ";")) {
    if (group.empty()) continue;
    const auto [names, sort] = splitAtSort(group);
    for (std::string_view name : split(names, ",")) {
      extended.requireFresh(name, "variable");
      extended.variables_.push_back({std::string(name), sortNamed(sort)});
    }
  }
  variables_ = std::move(extended.variables_);
}

void Calculator::define(std::string_view text) {
  Calculator extended = *this;
  for (std::string_view definition : split(text, ",;")) {
    if (definition.empty()) continue;
    const std::size_t equals = definition.find('=');
    if (equals == std::string_view::npos) throw UsageError(fmt::format("expected `=` after `{}`", definition));
    const auto [name, sort] = splitAtSort(definition.substr(0, equals));
    extended.requireFresh(name, "value");
    Constant constant =
        extended.evaluate(trimmed(definition.substr(equals + 1)), sort.empty() ? ir::SortId() : sortNamed(sort));
    if (constant.sort == ir::regexSort) throw UsageError("a `val` cannot hold a Regex");
    constant.name = name;
    extended.constants_.push_back(std::move(constant));
  }
  constants_ = std::move(extended.constants_);
}

/// None unless it is a value of exactly one sort.
std::optional<Constant> Calculator::readLiteral(std::string_view text, ir::SortId sort) const {
  const ir::Program& program = specification_.program();
  TxscRoom room{};
  values::Heap heap(room, limits_.maxMemory);
  std::optional<Constant> found;
  for (ir::SortId each{0}; each.index < program.sorts.size(); ++each.index) {
    if (each == ir::regexSort || (sort && each != sort)) continue;
    std::string problem;
    const std::optional<Value> value = values::readWholeText(program, heap, text, each, problem);
    if (!value) continue;
    if (found) return std::nullopt;
    found = {.sort = each, .literal = std::string(text)};
    values::writeText(program, *value, each, values::Quoting::Raw, limits_.maxMemory, found->shown);
  }
  return found;
}

std::unique_ptr<codegen::Jit> Calculator::compile(std::string_view text, ir::SortId sort,
                                                  std::span<const ir::Variable> free) const {
  const ir::Table<ir::Sort>& sorts = specification_.program().sorts;
  frontend::Query query{std::string(text), sort ? sorts[sort].name : ""};
  for (const Constant& constant : constants_) query.variables.push_back({constant.name, sorts[constant.sort].name});
  for (const ir::Variable& variable : free) query.variables.push_back({variable.name, sorts[variable.sort].name});
  return specification_.compile(query);
}

std::vector<Value> Calculator::argumentsIn(values::Evaluator& evaluator) const {
  std::vector<Value> arguments(constants_.size());
  std::ranges::transform(constants_, arguments.begin(), [&](const Constant& each) { return valueOf(evaluator, each); });
  return arguments;
}

Constant Calculator::evaluate(std::string_view text, ir::SortId sort) const {
  if (std::optional<Constant> literal = readLiteral(text, sort)) return std::move(*literal);
  const std::unique_ptr<codegen::Jit> jit = compile(text, sort, {});
  values::Evaluator evaluator(jit->compiled(), limits_);
  const ir::Program& program = evaluator.program();
  try {
    const Value value = evaluator.call(program.queries.front(), argumentsIn(evaluator));
    if (value.isFailure()) throw evaluator.explain(value);
    return constantOf(evaluator, value, program.functions[program.queries.front()].result);
  } catch (const values::LocatedError& error) {
    throw EvaluationError(program, error);
  }
}

run::Action Calculator::offer(run::Engine& engine, std::string_view text) const {
  if (split(text, "?").size() > 1) throw UsageError("no question mark offer allowed");
  const std::vector<std::string_view> parts = split(text, "!");
  const ir::Channel* channel = findNamed(engine.program().channels, parts.front());
  if (channel == nullptr) throw UsageError(fmt::format("there is no channel `{}`", parts.front()));
  if (parts.size() - 1 != channel->sorts.size())
    throw UsageError(fmt::format("channel `{}` carries {}, not {}", channel->name,
                                 report::counted(channel->sorts.size(), "value"), parts.size() - 1));
  run::Action offer{engine.label({engine.program().channels.idOf(*channel).index})};
  for (ir::SortId sort : channel->sorts)
    offer.values.push_back(valueOf(engine.evaluator(), evaluate(parts[offer.values.size() + 1], sort)));
  return offer;
}

run::Action Calculator::action(run::Engine& engine, std::string_view text) const {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  std::map<process::Channel, run::Action> offers;
  std::vector<process::Channel> channels;
  for (std::string_view part : split(text, "|")) {
    const run::Action one = offer(engine, part);
    channels.push_back(one.label->channels.front());
    if (!offers.emplace(channels.back(), one).second) throw UsageError("a channel occurs twice");
  }
  run::Action action{engine.label(std::move(channels))};
  for (const auto& [channel, one] : offers)
    action.values.insert(action.values.end(), one.values.begin(), one.values.end());
  return action;
}

Solution Calculator::solve(std::string_view constraint, bool unique, solve::Random& random) const {
  const std::unique_ptr<codegen::Jit> jit = compile(constraint, ir::boolSort, variables_);
  values::Evaluator evaluator(jit->compiled(), limits_);
  solve::Solver solver(evaluator, {});
  const ir::Program& program = evaluator.program();
  const ir::FunctionId query = program.queries.front();
  try {
    std::vector<Value> arguments = argumentsIn(evaluator);
    std::vector<Value> unknowns;
    std::vector<const ir::Variable*> mentioned;
    for (const ir::Variable& variable : variables_) {
      if (reads(program, program.functions[query], arguments.size())) {
        arguments.push_back(unknowns.emplace_back(solver.unknown(mentioned.size(), variable.sort)));
        mentioned.push_back(&variable);
      } else {
        arguments.push_back(evaluator.unset({}));
      }
    }
    const Value holds = solver.call(query, arguments);
    if (!holds.isOpen()) return {holds.isTrue() ? Answer::Found : Answer::None};

    solve::Bindings found;
    Solution solution{solver.draw({&holds, 1}, unknowns, random, found)};
    if (solution.answer == Answer::Found && unique) solution.answer = requireUnique(solver, holds, unknowns, found);
    for (std::size_t i = 0; solution.answer == Answer::Found && i < mentioned.size(); ++i)
      solution.values.emplace_back(constantOf(evaluator, *found[i], mentioned[i]->sort)).name = mentioned[i]->name;
    return solution;
  } catch (const values::LocatedError& error) {
    throw EvaluationError(program, error);
  }
}

}  // namespace txsc::shell
