#include <algorithm>
#include <charconv>
#include <map>

#include "frontend/cord/catalogue.h"
#include "frontend/cord/cord.h"
#include "frontend/syntax/literals.h"
#include "frontend/syntax/reader.h"

// They need the runtime's headers before them.
#include <CordLexer.h>
#include <CordParser.h>

namespace txsc::frontend::cord {
namespace {

using P = txsc_grammar::CordParser;
using Behaviour = ast::Behaviour;
using Expr = ast::Expr;

const std::vector<TokenType> nameTokens = {P::Name, P::From, P::Action, P::All, P::Config, P::Machine};

std::vector<TokenType> nameOr(std::vector<TokenType> tokens) {
  tokens.insert(tokens.end(), nameTokens.begin(), nameTokens.end());
  return tokens;
}

const Dialect dialect{
    .phrases = {{"a behaviour",
                 nameOr({P::OpenRound, P::Ellipsis, P::Underscore, P::Exclamation, P::Event, P::Construct})},
                {"a value", nameOr({P::Exclamation, P::Minus, P::OpenRound, P::Number, P::String, P::True, P::False,
                                    P::Underscore})},
                {"a name", nameTokens},
                {"a name", {P::Name}},
                {"a number", {P::Number}}},
    .continuations = {{"an operator", {P::Arrow, P::Bar}}, {"an operator", {P::Equal, P::Plus}}},
    .brackets = {{P::OpenRound, {P::CloseRound}}, {P::OpenBrace, {P::CloseBrace}}},
    .advice = {{P::Name, P::TwoBars, "a machine and a scenario are joined by `||`", P::Name},
               {P::Equals, P::Equal, "equality is written `==`"},
               {P::OpenBrace, P::Colon, "a machine names its configuration, as in `machine M() : Main`",
                P::CloseRound}},
    .malformed = {{P::Fraction, "there are no fractions; every number is an `Int`"},
                  {P::UnclosedString, "this string is not closed on its line"},
                  {P::UnclosedComment, "this comment is not closed by `*/`"},
                  {P::Let, "`let` is not supported; write the values into the invocations"},
                  {P::Bind, "`bind` is not supported; give the domain in a config, or the values in a scenario"}},
    .name = P::Name,
    .nestingRules = {P::RuleOperand, P::RuleBehaviour, P::RuleType},
    .linkRules = {P::RuleOperand, P::RuleRepetition}};

/// As in C#.
int precedenceOf(std::string_view mark) {
  static const std::map<std::string_view, int> levels{{"||", 1}, {"&&", 2}, {"|", 3},  {"&", 4}, {"==", 5},
                                                      {"!=", 5}, {"<", 6},  {"<=", 6}, {">", 6}, {">=", 6},
                                                      {"+", 7},  {"-", 7},  {"*", 8},  {"/", 8}, {"%", 8}};
  return levels.at(mark);
}

class TreeBuilder {
  template <class Rule>
  auto buildEach(const std::vector<Rule*>& rules) {
    std::vector<decltype(this->build(rules.front()))> built;
    built.reserve(rules.size());
    for (Rule* rule : rules) built.push_back(build(rule));
    return built;
  }

 public:
  TreeBuilder(SourceText source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  void add(P::DefinitionContext* rule, ast::Script& script) {
    if (rule->configuration) script.configs.push_back(build(rule->configuration));
    if (P::MachineContext* machine = rule->coordination)
      script.machines.push_back(
          {build(machine->id), buildEach(machine->configs->list), build(machine->switches), build(machine->body)});
  }

 private:
  ast::Name build(antlr4::Token* token) const { return {source_.textOf(token), source_.rangeOf(token)}; }
  ast::Name build(P::NameContext* rule) const { return build(rule->start); }

  ast::Path build(P::PathContext* rule) const {
    ast::Path path{build(rule->parts.back())};
    if (rule->parts.size() > 1) path.qualifier = build(rule->parts.end()[-2]);
    return path;
  }

  ast::Config build(P::ConfigContext* rule) {
    ast::Config config{.name = build(rule->id), .switches = buildEach(rule->switches)};
    if (rule->parents) config.parents = buildEach(rule->parents->list);
    for (P::ActionContext* action : rule->actions) {
      config.importsAll |= action->all != nullptr;
      if (action->all == nullptr)
        config.actions.push_back({build(action->id), buildEach(action->parameters), buildEach(action->domains),
                                  buildEach(action->statements)});
    }
    return config;
  }

  ast::Action::Parameter build(P::ParameterContext* rule) const {
    return {build(rule->sort->id).last, build(rule->id)};
  }
  ast::Domain build(P::DomainContext* rule) { return {build(rule->id), buildEach(rule->members)}; }
  ast::Domain::Member build(P::MemberContext* rule) {
    return {build(rule->first), rule->last ? std::optional(build(rule->last)) : std::nullopt};
  }
  Expr build(P::StatementContext* rule) {
    return {Expr::Kind::Name, source_.rangeOf(rule), build(rule->id), 0, {}, buildEach(rule->values->list)};
  }
  ast::Setting build(P::SettingContext* rule) { return {build(rule->id), build(rule->value)}; }
  std::vector<ast::Setting> build(P::SettingsContext* rule) {
    return rule ? buildEach(rule->list) : std::vector<ast::Setting>();
  }

  Expr build(P::ExpressionContext* rule) {
    const ChainDepth deeper = deepen(rule->operators.size(), rule);
    std::size_t next = 0;
    return climb(rule, next, 1);
  }

  /// The operand at `next`, with the operators after it that bind at least as strongly as `least`.
  Expr climb(P::ExpressionContext* rule, std::size_t& next, int least) {
    Expr left = build(rule->operands[next]);
    while (next < rule->operators.size() && precedenceOf(source_.textOf(rule->operators[next])) >= least) {
      const ast::Name mark = build(rule->operators[next++]);
      Expr right = climb(rule, next, precedenceOf(mark.text) + 1);
      Expr both{Expr::Kind::Operator, join(left.range, right.range), {mark}};
      both.operands.push_back(std::move(left));
      both.operands.push_back(std::move(right));
      left = std::move(both);
    }
    return left;
  }

  Expr build(P::OperandContext* rule) {
    const ChainDepth deeper = deepen(rule->operators.size(), rule);
    Expr expr = rule->inner ? build(rule->inner) : rule->literal ? literal(rule->literal) : named(rule);
    for (auto token = rule->operators.rbegin(); token != rule->operators.rend(); ++token) {
      const ast::Name mark = build(*token);
      const ir::SourceRange range = join(mark.range, source_.rangeOf(rule));
      if (mark.text == "-" && expr.kind == Expr::Kind::Number) {
        expr = {Expr::Kind::Number, range, {}, -expr.number};
        continue;
      }
      Expr outer{Expr::Kind::Operator, range, {mark}};
      outer.operands.push_back(std::move(expr));
      expr = std::move(outer);
    }
    return expr;
  }

  Expr named(P::OperandContext* rule) {
    Expr expr{Expr::Kind::Name, join(source_.rangeOf(rule->id), source_.rangeOf(rule)), build(rule->id)};
    if (rule->values) expr.operands = buildEach(rule->values->list);
    return expr;
  }

  Expr literal(antlr4::Token* token) {
    const auto [text, range] = build(token);
    switch (token->getType()) {
      case P::Number: return {Expr::Kind::Number, range, {}, number(token)};
      case P::String: return {Expr::Kind::String, range, {}, 0, string(text, range)};
      case P::Underscore: return {Expr::Kind::Unknown, range};
      default: return {Expr::Kind::Bool, range, {}, token->getType() == P::True ? 1 : 0};
    }
  }

  std::int64_t number(antlr4::Token* token) {
    const std::string digits = readNumber(source_.textOf(token));
    std::int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
      diagnostics_.report(catalogue::numberTooLarge, source_.rangeOf(token));
    return value;
  }

  std::string string(std::string_view token, ir::SourceRange range) {
    if (!token.starts_with('@')) return readString(token, range, diagnostics_);
    std::string text;
    for (std::size_t i = 2; i + 1 < token.size(); i += token[i] == '"' ? 2 : 1) text += token[i];
    return text;
  }

  template <class Chain>
    requires requires(Chain rule) { rule.operators; }
  Behaviour build(Chain* rule) {
    if (rule->operands.size() == 1) return build(rule->operands.front());
    return {Behaviour::Kind::Chain, source_.rangeOf(rule), buildEach(rule->operands), buildEach(rule->operators)};
  }

  Behaviour build(P::RepetitionContext* rule) {
    const ChainDepth deeper = deepen(rule->repeats.size(), rule);
    Behaviour body = build(rule->body);
    for (P::RepeatContext* repeat : rule->repeats) {
      Behaviour outer{Behaviour::Kind::Repetition, join(source_.rangeOf(rule), source_.rangeOf(repeat))};
      const TokenType mark = repeat->start->getType();
      outer.least = repeat->least ? number(repeat->least) : mark == P::Plus ? 1 : 0;
      if (mark == P::Question) outer.most = 1;
      if (repeat->least && !repeat->comma) outer.most = outer.least;
      if (repeat->most) outer.most = number(repeat->most);
      outer.operands.push_back(std::move(body));
      body = std::move(outer);
    }
    return body;
  }

  Behaviour build(P::PrimaryContext* rule) {
    const ir::SourceRange range = source_.rangeOf(rule);
    switch (rule->start->getType()) {
      case P::OpenRound: return rule->inner ? build(rule->inner) : Behaviour{Behaviour::Kind::Empty, range};
      case P::Ellipsis: return {Behaviour::Kind::AnySequence, range};
      case P::Underscore: return {Behaviour::Kind::AnyAction, range};
      case P::Construct: return construct(rule);
      default: break;
    }
    Behaviour invocation{.kind = Behaviour::Kind::Invocation, .range = range, .name = build(rule->id)};
    invocation.negated = rule->negated != nullptr;
    if (rule->values) invocation.arguments = buildEach(rule->values->list);
    if (rule->result) invocation.result = build(rule->result);
    return invocation;
  }

  Behaviour construct(P::PrimaryContext* rule) {
    Behaviour built{.kind = Behaviour::Kind::Construct, .range = source_.rangeOf(rule)};
    for (antlr4::Token* word : rule->kind)
      built.words.append(built.words.empty() ? "" : " ").append(source_.textOf(word));
    built.wordsRange = join(source_.rangeOf(rule->kind.front()), source_.rangeOf(rule->kind.back()));
    if (rule->from) built.from = build(rule->from);
    built.switches = build(rule->switches);
    if (rule->inner) built.operands.push_back(build(rule->inner));
    return built;
  }

  /// Such a chain becomes a tree as deep as it is long.
  ChainDepth deepen(std::size_t links, const antlr4::ParserRuleContext* rule) {
    if (links <= longestChain) return {depth_, links, source_.rangeOf(rule->start), diagnostics_};
    diagnostics_.report(catalogue::tooLong, source_.rangeOf(rule->start), longestChain);
    throw Abandoned();
  }

  static constexpr std::size_t longestChain = 1000;

  SourceText source_;
  Diagnostics& diagnostics_;
  std::size_t depth_ = 0;
};

/// Passes over a definition, up to the keyword of the next one. That never loses the rest of the source.
bool skipDefinition(antlr4::TokenStream& tokens) {
  const auto startsDefinition = [&] {
    return (tokens.LA(1) == P::Config || tokens.LA(1) == P::Machine) && tokens.LA(2) == P::Name;
  };
  do {
    tokens.consume();
  } while (tokens.LA(1) != antlr4::Token::EOF && !startsDefinition());
  return true;
}

}  // namespace

void parse(const ir::Sources& sources, ir::SourceId source, ast::Script& script, Diagnostics& diagnostics) {
  const SourceText text{source, sources[source].text};
  Reader<txsc_grammar::CordLexer, P>(text, dialect, diagnostics)
      .readDefinitions([&](P::DefinitionContext* rule) { TreeBuilder(text, diagnostics).add(rule, script); },
                       skipDefinition);
}

}  // namespace txsc::frontend::cord
