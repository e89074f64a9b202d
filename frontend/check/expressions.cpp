#include "frontend/check/expressions.h"

#include <fmt/format.h>

#include <cctype>

#include "frontend/check/precedence.h"

namespace txsc::frontend {
namespace {

using Kind = TypedExpr::Kind;

bool isOperator(std::string_view name) { return std::ispunct(static_cast<unsigned char>(name.front())) != 0; }

/// Says what someone who writes an undefined operator may have meant.
void adviseOnOperator(Diagnostic& diagnostic, std::string_view name, const Overloads<Signature>& functions) {
  constexpr std::pair<std::string_view, std::string_view> foreign[] = {
      {"&&", "/\\"}, {"&", "/\\"}, {"/=", "<>"}, {"=<", "<="}, {"===", "=="}, {"==>", "=>"}, {"<->", "<=>"}};
  for (const auto& [theirs, ours] : foreign) {
    if (name == theirs) diagnostic.advise(fmt::format("did you mean `{}`?", ours));
  }
  const std::string_view start = name.substr(0, name.size() - 1);
  if (name.ends_with('-') && functions.contains(start))
    diagnostic.advise(fmt::format("write `{} -`, with a blank", start));
}

/// The sorts of a chain under a grouping. Without any, `failed` is the operator at which they ran out.
Readings readingsUnder(const Grouping& grouping, const ast::Expr& chain, const std::vector<TypedExpr>& operands,
                       const Overloads<Signature>& functions, std::size_t& failed) {
  // The readings of a group stand at its first operand.
  std::vector<Readings> groups;
  groups.reserve(operands.size());
  for (const TypedExpr& operand : operands) groups.push_back(operand.readings);
  for (const Application& application : grouping) {
    Readings& left = groups[application.first];
    const auto& candidates = functions.find(chain.names[application.index].text)->second;
    left = resolveOverloads(candidates, {&left, &groups[application.index + 1]}).readings;
    failed = application.index;
    if (left.empty()) return {};
  }
  return groups.front();
}

}  // namespace

Level ExpressionChecker::declare(const ast::Name& name, ir::SortId sort, Level first) {
  return context_.declareOnce(variables_, first, "variable", name, {std::string(name.text), sort});
}

void ExpressionChecker::declare(const std::vector<ast::Variable>& written, const std::vector<ir::Variable>& resolved) {
  const Level first = variables_.depth();
  for (std::size_t index = 0; index < written.size(); ++index)
    declare(written[index].name, resolved[index].sort, first);
}

TypedExpr ExpressionChecker::analyse(const ast::Expr& expr) {
  using enum ast::Expr::Kind;
  switch (expr.kind) {
    case Boolean: return literal({ir::boolSort, {}, expr.text == "True"}, expr.range);
    case Number: return literal({ir::intSort, expr.text}, expr.range);
    case String: return literal({ir::stringSort, expr.text}, expr.range);
    case Regex: return analyseRegex(expr);
    case Name: return analyseName(expr);
    case Call: return call(expr.names.front(), analyse(expr.operands), expr.range);
    case Chain: return analyseChain(expr);
    case If: return analyseIf(expr);
    case Let: return analyseLet(expr, 0);
    case Annotated: break;
  }
  return check(expr.operands.front(), {context_.resolveSort(expr.names.front()), "the annotated expression"});
}

std::vector<TypedExpr> ExpressionChecker::analyse(const std::vector<ast::Expr>& exprs) {
  std::vector<TypedExpr> typed;
  typed.reserve(exprs.size());
  for (const ast::Expr& expr : exprs) typed.push_back(analyse(expr));
  return typed;
}

TypedExpr ExpressionChecker::literal(ir::Literal value, ir::SourceRange range) {
  return {Kind::Literal, range, {{value.sort}}, context_.lowering.intern(std::move(value)).index};
}

TypedExpr ExpressionChecker::analyseRegex(const ast::Expr& expr) {
  const auto& [text, body] = expr.names.front();
  std::vector<ir::RegexProblem> problems;
  std::optional<ir::Regex> regex = ir::compileRegex(text, problems);
  for (const ir::RegexProblem& problem : problems) {
    const ir::SourceRange range{body.source, body.begin + problem.begin, body.begin + problem.end};
    if (problem.isError) {
      context_.diagnostics.report(catalogue::regex, range, problem.message);
    } else {
      context_.diagnostics.report(catalogue::doubtfulRegex, range, problem.message);
    }
  }
  return literal({ir::regexSort, {}, regex ? context_.program.regexes.add(std::move(*regex)).index : 0}, expr.range);
}

TypedExpr ExpressionChecker::analyseName(const ast::Expr& expr) {
  const std::optional<Level> level = variables_.find(expr.names.front().text);
  if (!level) return call(expr.names.front(), {}, expr.range);
  const ir::SortId sort = variables_[*level].sort;
  return {Kind::Variable, expr.range, sort ? Readings{{sort}} : Readings(), *level};
}

TypedExpr ExpressionChecker::analyseIf(const ast::Expr& expr) {
  TypedExpr choice{Kind::If, expr.range, {}, 0, analyse(expr.operands)};
  expect(choice.operands[0], {ir::boolSort, "the condition"});
  const TypedExpr& whenTrue = choice.operands[1];
  const TypedExpr& whenFalse = choice.operands[2];
  for (const Reading& reading : whenTrue.readings) {
    const Reading* other = findReading(whenFalse.readings, reading.sort);
    if (other != nullptr) choice.readings.push_back({reading.sort, nullptr, reading.ambiguous || other->ambiguous});
  }
  if (choice.readings.empty() && !whenTrue.readings.empty() && !whenFalse.readings.empty()) {
    context_.diagnostics
        .report(catalogue::branchSorts, whenFalse.range, context_.describe(whenFalse.readings),
                context_.describe(whenTrue.readings))
        .note(whenTrue.range, "the THEN branch is here");
  }
  return choice;
}

std::vector<TypedExpr> ExpressionChecker::bind(const std::vector<ast::Binding>& group) {
  std::vector<TypedExpr> values;
  std::vector<ir::SortId> sorts;
  const std::size_t outer = notYetBound_.size();
  for (const auto& [name, sort, value] : group) {
    const ir::SortId written = sort ? context_.resolveSort(*sort) : ir::SortId();
    values.push_back(sort ? check(value, {written, "the value of", {name.text}}) : infer(value, quote(name.text)));
    sorts.push_back(sort ? written : sortOf(values.back()));
    notYetBound_.push_back({name.text, "`,` binds at once; write `;` to bind in turn"});
  }
  notYetBound_.resize(outer);
  const Level first = variables_.depth();
  for (std::size_t index = 0; index < group.size(); ++index) declare(group[index].name, sorts[index], first);
  return values;
}

TypedExpr ExpressionChecker::analyseLet(const ast::Expr& expr, std::size_t group) {
  if (group == expr.bindings.size()) return analyse(expr.operands.front());
  TypedExpr let{Kind::Let, expr.range, {}, variables_.depth(), bind(expr.bindings[group])};
  let.operands.push_back(analyseLet(expr, group + 1));
  let.readings = let.operands.back().readings;
  variables_.leave(let.index);
  return let;
}

TypedExpr ExpressionChecker::analyseChain(const ast::Expr& chain) {
  std::vector<TypedExpr> operands = analyse(chain.operands);
  if (!checkGrouping(chain, operands)) return {Kind::Call, chain.range};
  TypedExpr left = std::move(operands.front());
  for (std::size_t index = 1; index < operands.size(); ++index) {
    std::vector<TypedExpr> pair;
    pair.reserve(2);
    pair.push_back(std::move(left));
    pair.push_back(std::move(operands[index]));
    left = call(chain.names[index - 1], std::move(pair), join(chain.range, chain.operands[index].bracketed));
  }
  return left;
}

/// False if the chain is wrong only for lack of brackets, or may be.
bool ExpressionChecker::checkGrouping(const ast::Expr& chain, const std::vector<TypedExpr>& operands) {
  auto defined = [&](const ast::Name& name) { return context_.functions.contains(name.text); };
  if (const auto unknown = std::ranges::find_if_not(chain.names, defined); unknown != chain.names.end()) {
    explainUndefined(*unknown, operands.front());
    return false;
  }
  if (!usualGroupingDiffers(chain)) return true;
  if (std::ranges::any_of(operands, [](const TypedExpr& operand) { return operand.readings.empty(); })) return false;
  const Grouping usual = usualGrouping(chain);
  const Grouping actual = leftToRightGrouping(chain);
  std::size_t failed = 0;
  const Readings meant = readingsUnder(usual, chain, operands, context_.functions, failed);
  if (meant.empty()) return true;
  const Readings read = readingsUnder(actual, chain, operands, context_.functions, failed);
  const ir::Sources& sources = context_.program.sources;
  if (read.empty()) {
    const ast::Name& name = chain.names[failed];
    context_.diagnostics.report(catalogue::needsBrackets, name.range, name.text, writeGrouped(chain, usual, sources));
    return false;
  }
  if (std::ranges::any_of(read, [&](const Reading& reading) { return findReading(meant, reading.sort) != nullptr; })) {
    context_.diagnostics.report(catalogue::precedence, chain.range, writeGrouped(chain, actual, sources),
                                writeGrouped(chain, usual, sources));
  }
  return true;
}

TypedExpr ExpressionChecker::call(const ast::Name& name, std::vector<TypedExpr> arguments, ir::SourceRange range) {
  TypedExpr result{Kind::Call, range, {}, 0, std::move(arguments)};
  if (context_.mayBeUnread(name.text)) return result;
  const auto candidates = context_.functions.find(name.text);
  if (candidates == context_.functions.end()) {
    explainUndefined(name, result);
    return result;
  }
  Resolution resolution = resolveOverloads(candidates->second, readingsOf(result.operands));
  if (resolution.readings.empty() && !resolution.unknown) explainCall(name, candidates->second, result);
  result.readings = std::move(resolution.readings);
  return result;
}

void ExpressionChecker::explainUndefined(const ast::Name& name, const TypedExpr& call) {
  if (isOperator(name.text)) {
    adviseOnOperator(context_.diagnostics.report(catalogue::undefined, name.range, "operator", name.text), name.text,
                     context_.functions);
    return;
  }
  const bool bare = call.range.end == name.range.end;
  if (name.text == "REGEX") {
    context_.diagnostics.report(catalogue::undefined, name.range, "function", name.text)
        .advise("a regular expression is written `REGEX('...')`");
    return;
  }
  if (bare && !context_.diagnostics.flooded()) {
    if (const auto early = std::ranges::find(notYetBound_, name.text, &NotYetBound::name);
        early != notYetBound_.end()) {
      context_.diagnostics.report(catalogue::undefined, name.range, "name", name.text).advise(early->advice);
      return;
    }
  }
  context_.reportUndefined(bare ? "name" : "function", name, [&] {
    std::vector<std::string_view> names = bare ? variables_.names() : std::vector<std::string_view>();
    if (bare) names.insert(names.end(), {"True", "False"});
    for (const auto& [other, overloads] : context_.functions) {
      auto callable = [&](const Signature* function) { return !bare || function->parameters.empty(); };
      if (!isOperator(other) && std::ranges::any_of(overloads, callable)) names.emplace_back(other);
    }
    return names;
  });
}

void ExpressionChecker::explainArguments(const ast::Name& callee, ir::SourceRange declared,
                                         const std::vector<ir::SortId>& parameters,
                                         const std::vector<TypedExpr>& arguments) {
  if (parameters.size() != arguments.size()) {
    const std::string_view noun = isOperator(callee.text) ? "operand" : "argument";
    noteDeclaration(context_.diagnostics.report(catalogue::argumentCount, callee.range, callee.text,
                                                counted(parameters.size(), noun),
                                                arguments.empty() ? "none" : std::to_string(arguments.size())),
                    {callee.text, declared});
    return;
  }
  const std::string_view role = isOperator(callee.text) ? "this operand of" : "this argument of";
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    // Two operands of one wrong sort are one mistake: the operator.
    if (!expect(arguments[index], {parameters[index], role, {callee.text, declared}}) && isOperator(callee.text) &&
        !arguments[index].readings.empty()) {
      return;
    }
  }
}

void ExpressionChecker::explainCall(const ast::Name& name, const std::vector<Signature*>& candidates,
                                    const TypedExpr& call) {
  std::vector<Signature*> sameCount = candidates;
  std::erase_if(sameCount,
                [&](const Signature* function) { return function->parameters.size() != call.operands.size(); });
  if (sameCount.size() <= 1) {
    const Signature& nearest = *(sameCount.empty() ? candidates : sameCount).front();
    explainArguments(name, nearest.range, nearest.parameters, call.operands);
    if (name.text == "+" && sortOf(call.operands.front()) == ir::stringSort) {
      context_.diagnostics.last().advise("strings are joined with `++`");
    }
    return;
  }
  std::vector<std::string> sorts;
  sorts.reserve(call.operands.size());
  for (const TypedExpr& argument : call.operands) sorts.push_back(context_.describe(argument.readings));
  Diagnostic& diagnostic =
      context_.diagnostics.report(catalogue::noOverload, name.range, isOperator(name.text) ? "operator" : "function",
                                  name.text, fmt::format("{}", fmt::join(sorts, " and ")));
  if (!isOperator(name.text)) noteCandidates(diagnostic, sameCount);
}

void ExpressionChecker::noteCandidates(Diagnostic& diagnostic, const std::vector<Signature*>& candidates) const {
  for (const Signature* candidate : candidates) {
    if (diagnostic.notes.size() < mostCandidateNotes)
      diagnostic.note(candidate->range, "candidate: " + context_.describe(*candidate));
  }
}

/// Reports at the narrowest part that is to blame.
bool ExpressionChecker::expect(const TypedExpr& expr, const Expectation& expectation) {
  if (!expectation.sort || expr.readings.empty()) return false;
  const Reading* reading = findReading(expr.readings, expectation.sort);
  if (reading != nullptr && !reading->ambiguous) return true;
  if (expr.kind == Kind::Let) return expect(expr.operands.back(), expectation);
  if (expr.kind == Kind::If) return expect(expr.operands[1], expectation) && expect(expr.operands[2], expectation);
  if (reading != nullptr) {
    explainAmbiguity(expr, *reading);
    return false;
  }
  const std::string_view subject = expectation.subject.text;
  const std::string role = std::string(expectation.role) + (subject.empty() ? "" : " " + quote(subject));
  noteDeclaration(context_.diagnostics.report(catalogue::sortMismatch, expr.range, role,
                                              context_.describe(expr.readings), context_.describe(expectation.sort)),
                  expectation.subject);
  return false;
}

void ExpressionChecker::explainAmbiguity(const TypedExpr& call, const Reading& reading) {
  const Signature& callee = *reading.callee;
  const Arguments arguments = readingsOf(call.operands);
  std::vector<Signature*> candidates = context_.functions.at(callee.name);
  std::erase_if(candidates, [&](const Signature* candidate) {
    return candidate->result != reading.sort || fit(candidate->parameters, arguments) == Fit::None;
  });
  if (candidates.size() == 1) {
    explainArguments({callee.name, call.range}, callee.range, callee.parameters, call.operands);
    return;
  }
  noteCandidates(context_.diagnostics.report(catalogue::ambiguousCall, call.range, callee.name)
                     .advise("give an argument its sort with `:: Sort`"),
                 candidates);
}

TypedExpr ExpressionChecker::choose(TypedExpr expr, const Expectation& expectation) {
  Readings chosen;
  if (expect(expr, expectation)) chosen.push_back(*findReading(expr.readings, expectation.sort));
  expr.readings = std::move(chosen);
  return expr;
}

TypedExpr ExpressionChecker::infer(const ast::Expr& expr, std::string_view role) {
  TypedExpr typed = analyse(expr);
  if (typed.readings.size() > 1) {
    context_.diagnostics.report(catalogue::ambiguousSort, typed.range, role, context_.describe(typed.readings));
  }
  const ir::SortId sort = sortOf(typed);
  return choose(std::move(typed), {sort, role});
}

ir::Formula ExpressionChecker::lift(const TypedExpr& expr) {
  if (context_.diagnostics.hasErrors()) return {ir::Formula::Kind::Unset, 0, {}, sortOf(expr), expr.range};
  return context_.lowering.lift(expr, sortOf(expr), variables_.entities(), owner_);
}

ir::FunctionId ExpressionChecker::liftWhole(const TypedExpr& expr) {
  if (context_.diagnostics.hasErrors()) return {};
  const ir::FunctionId function = context_.program.functions.add({.name = std::string(owner_),
                                                                  .parameters = variables_.entities(),
                                                                  .result = sortOf(expr),
                                                                  .lifted = true,
                                                                  .range = expr.range});
  context_.lowering.define(function, expr);
  return function;
}

}  // namespace txsc::frontend
