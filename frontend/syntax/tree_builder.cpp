#include "frontend/syntax/tree_builder.h"

#include "frontend/syntax/literals.h"

namespace txsc::frontend {
namespace {

using Kind = ast::Expr::Kind;

template <class Element>
void append(std::vector<Element>& list, std::vector<Element> more) {
  std::ranges::move(more, std::back_inserter(list));
}

ast::Expr wrap(Kind kind, ir::SourceRange range, ast::Name name, ast::Expr operand) {
  ast::Expr expr{kind, range, {name}};
  expr.operands.push_back(std::move(operand));
  return expr;
}

ast::Body boxed(ast::Behaviour behaviour) { return std::make_unique<ast::Behaviour>(std::move(behaviour)); }

std::size_t countBindings(const txsc_grammar::TxsParser::BindingsContext* rule) {
  std::size_t count = 0;
  if (rule == nullptr) return count;
  for (const auto* group : rule->groups) count += group->list.size();
  return count;
}

}  // namespace

ChainDepth TreeBuilder::deepen(std::size_t links, const antlr4::ParserRuleContext* rule) {
  return {depth_, links, source_.rangeOf(rule->start), diagnostics_};
}

template <class Rule>
auto TreeBuilder::buildEach(const std::vector<Rule*>& rules) {
  std::vector<decltype(build(rules.front()))> built;
  built.reserve(rules.size());
  for (Rule* rule : rules) built.push_back(build(rule));
  return built;
}

ast::Name TreeBuilder::upperName(Parser::NameContext* rule, std::string_view role) {
  if (rule->start->getType() != Parser::UpperName) {
    diagnostics_.report(catalogue::nameCase, source_.rangeOf(rule), role, "an upper-case");
  }
  return build(rule);
}

ast::Name TreeBuilder::lowerName(Parser::NameContext* rule, std::string_view role) {
  if (rule->start->getType() != Parser::LowerName) {
    diagnostics_.report(catalogue::nameCase, source_.rangeOf(rule), role, "a lower-case");
  }
  return build(rule);
}

std::optional<ast::Name> TreeBuilder::optionalName(Parser::NameContext* rule) {
  return rule ? std::optional(build(rule)) : std::nullopt;
}

std::vector<ast::Name> TreeBuilder::build(Parser::NamesContext* rule) {
  return rule ? buildEach(rule->list) : std::vector<ast::Name>();
}

std::vector<ast::Name> TreeBuilder::build(Parser::SortsContext* rule) {
  return rule ? buildEach(rule->list) : std::vector<ast::Name>();
}

std::vector<ast::Variable> TreeBuilder::build(Parser::VariableGroupsContext* rule, std::string_view role) {
  std::vector<ast::Variable> variables;
  if (!rule) return variables;
  for (auto* group : rule->groups) {
    for (auto* name : group->variables->list) variables.push_back({lowerName(name, role), build(group->sort)});
  }
  return variables;
}

std::vector<ast::Channel> TreeBuilder::build(Parser::ChannelGroupsContext* rule) {
  std::vector<ast::Channel> channels;
  for (auto* group : rule->groups) {
    for (auto* name : group->channels->list) channels.push_back({build(name), build(group->carried)});
  }
  return channels;
}

ast::Expr TreeBuilder::build(Parser::ExpressionContext* rule) {
  if (rule->operators.empty()) return build(rule->operands.front());
  const ChainDepth deeper = deepen(rule->operators.size(), rule);
  ast::Expr chain{Kind::Chain, source_.rangeOf(rule), {}, buildEach(rule->operands)};
  for (const antlr4::Token* token : rule->operators) chain.names.push_back(nameOf(token));
  return chain;
}

ast::Expr TreeBuilder::build(Parser::OperandContext* rule) {
  ast::Expr expr = buildPrimary(rule);
  // A number may have a sign of its own, besides the one prefix operator.
  if (rule->operators.size() > (rule->literal && expr.kind == Kind::Number ? 2 : 1)) {
    diagnostics_.report(catalogue::repeatedPrefix, source_.rangeOf(rule->operators[1]));
    throw Abandoned();
  }
  const ir::SourceRange whole = source_.rangeOf(rule);
  if (rule->sort) {
    const ir::SourceRange range = join(expr.bracketed, whole);
    expr = wrap(Kind::Annotated, range, build(rule->sort), std::move(expr));
  }
  for (auto token = rule->operators.rbegin(); token != rule->operators.rend(); ++token) {
    expr = wrap(Kind::Call, join(source_.rangeOf(*token), whole), nameOf(*token), std::move(expr));
  }
  return expr;
}

ast::Expr TreeBuilder::buildPrimary(Parser::OperandContext* rule) {
  if (rule->literal) return buildLiteral(rule->literal);
  if (rule->application) return build(rule->application);
  if (auto* choice = rule->choice) {
    return {Kind::If,
            source_.rangeOf(choice),
            {},
            buildEach(std::vector{choice->test, choice->whenTrue, choice->whenFalse})};
  }
  if (auto* let = rule->let) {
    const ChainDepth deeper = deepen(countBindings(let->bound), let);
    return {Kind::Let, source_.rangeOf(let), {}, buildEach(std::vector{let->body}), {}, build(let->bound)};
  }
  ast::Expr inner = build(rule->inner);
  inner.bracketed = join(source_.rangeOf(rule->open), source_.rangeOf(rule->close));
  return inner;
}

ast::Expr TreeBuilder::buildLiteral(const antlr4::Token* token) {
  const auto [text, range] = nameOf(token);
  if (token->getType() == Parser::Number) return {Kind::Number, range, {}, {}, readNumber(text)};
  if (token->getType() == Parser::String) return {Kind::String, range, {}, {}, readString(text, range, diagnostics_)};
  const auto begin = static_cast<std::uint32_t>(text.find('\'') + 1);
  const auto end = static_cast<std::uint32_t>(text.rfind('\''));
  return {
      Kind::Regex, range, {{text.substr(begin, end - begin), {range.source, range.begin + begin, range.begin + end}}}};
}

ast::Expr TreeBuilder::build(Parser::CallContext* rule) {
  const ast::Name name = build(rule->id);
  if (rule->values) return {Kind::Call, source_.rangeOf(rule), {name}, buildEach(rule->values->list)};
  if (name.text == "True" || name.text == "False") return {Kind::Boolean, name.range, {}, {}, std::string(name.text)};
  return {Kind::Name, name.range, {name}};
}

ast::Expr TreeBuilder::build(Parser::ConditionContext* rule) {
  if (rule->commas.empty()) return build(rule->conjuncts.front());
  const ChainDepth deeper = deepen(rule->commas.size(), rule);
  const ir::SourceRange range = join(source_.rangeOf(rule->conjuncts.front()), source_.rangeOf(rule->conjuncts.back()));
  ast::Expr chain{Kind::Chain, range, {}, buildEach(rule->conjuncts)};
  for (const antlr4::Token* comma : rule->commas) chain.names.push_back({"/\\", source_.rangeOf(comma)});
  return chain;
}

ast::Bindings TreeBuilder::build(Parser::BindingsContext* rule) {
  ast::Bindings bindings;
  for (auto* group : rule->groups) bindings.push_back(buildEach(group->list));
  return bindings;
}

ast::Binding TreeBuilder::build(Parser::BindingContext* rule) {
  return {lowerName(rule->id, "a LET variable"), optionalName(rule->sort), build(rule->value)};
}

ast::Behaviour TreeBuilder::build(Parser::BehaviourContext* rule) {
  if (rule->operators.empty()) return build(rule->operands.front());
  const ChainDepth deeper = deepen(rule->operators.size(), rule);
  ast::Chain chain{buildEach(rule->operands)};
  for (const antlr4::Token* token : rule->operators) {
    using enum ast::Operator::Kind;
    const TokenType type = token->getType();
    chain.operators.push_back({type == Parser::Enable    ? Enable
                               : type == Parser::Disable ? Disable
                                                         : Interrupt,
                               source_.rangeOf(token)});
  }
  return {std::move(chain), source_.rangeOf(rule)};
}

ast::Behaviour TreeBuilder::build(Parser::ParallelContext* rule) {
  if (rule->operators.empty()) return build(rule->operands.front());
  const ChainDepth deeper = deepen(rule->operators.size(), rule);
  return {ast::Chain{buildEach(rule->operands), buildEach(rule->operators)}, source_.rangeOf(rule)};
}

ast::Operator TreeBuilder::build(Parser::ParallelOperatorContext* rule) {
  using enum ast::Operator::Kind;
  return {rule->interleaves || rule->open ? Parallel : Synchronous, source_.rangeOf(rule), build(rule->channels)};
}

ast::Behaviour TreeBuilder::build(Parser::AlternativesContext* rule) {
  if (rule->list.size() == 1) return build(rule->list.front());
  return {ast::Choice{buildEach(rule->list)}, source_.rangeOf(rule)};
}

ast::Behaviour TreeBuilder::build(Parser::SequenceContext* rule) {
  std::size_t links = rule->arrows.size();
  for (std::size_t index = 0; index < rule->steps.size(); ++index) {
    links += rule->steps[index]->guards.size();
    if (index < rule->arrows.size() && !rule->steps[index]->body->prefix) {
      diagnostics_.report(catalogue::notAnAction, source_.rangeOf(rule->arrows[index]))
          .advise("use `>>>` to go on after a behaviour that exits");
      throw Abandoned();
    }
  }
  const ChainDepth deeper = deepen(links, rule);
  const ir::SourceRange whole = source_.rangeOf(rule);
  ast::Body rest;
  for (auto step = rule->steps.rbegin(); step != rule->steps.rend(); ++step) {
    ast::Body term = boxed(build((*step)->body));
    if (rest) {
      std::get<ast::Prefix>(term->node).next = std::move(rest);
      term->range.end = whole.end;
    }
    for (auto guard = (*step)->guards.rbegin(); guard != (*step)->guards.rend(); ++guard) {
      term = boxed({ast::Guard{build(*guard), std::move(term)}, join(source_.rangeOf(*guard), whole)});
    }
    rest = std::move(term);
  }
  return std::move(*rest);
}

ast::Behaviour TreeBuilder::build(Parser::TermContext* rule) {
  if (rule->inner) return build(rule->inner);
  const ir::SourceRange range = source_.rangeOf(rule);
  if (rule->prefix) return {ast::Prefix{build(rule->prefix), boxed({ast::Stop(), range})}, range};
  if (rule->process)
    return {ast::Call{build(rule->process), build(rule->channels), buildEach(rule->values->list)}, range};
  if (!rule->body) return {ast::Stop(), range};
  const ChainDepth deeper = deepen(countBindings(rule->bound), rule);
  ast::Body body = boxed(build(rule->body));
  if (rule->bound) return {ast::Let{build(rule->bound), std::move(body)}, range};
  if (rule->hidden) return {ast::Hide{build(rule->hidden), std::move(body)}, range};
  ast::Offer offer{nameOf(rule->accepts), buildEach(rule->items), source_.rangeOf(rule->accepts)};
  if (!offer.items.empty()) offer.range.end = offer.items.back().range.end;
  return {ast::Accept{std::move(offer), std::move(body)}, range};
}

ast::Action TreeBuilder::build(Parser::ActionContext* rule) {
  return {buildEach(rule->offers), rule->guard ? std::make_unique<ast::Expr>(build(rule->guard)) : nullptr,
          source_.rangeOf(rule)};
}

ast::Offer TreeBuilder::build(Parser::OfferContext* rule) {
  return {nameOf(rule->start), buildEach(rule->items), source_.rangeOf(rule)};
}

ast::Item TreeBuilder::build(Parser::ItemContext* rule) {
  if (rule->value) return {source_.rangeOf(rule), build(rule->value)};
  return {source_.rangeOf(rule), std::nullopt, build(rule->id), optionalName(rule->sort)};
}

ast::Type TreeBuilder::build(Parser::TypeDefinitionContext* rule) {
  return {build(rule->id), buildEach(rule->constructors)};
}

ast::Constructor TreeBuilder::build(Parser::ConstructorContext* rule) {
  return {upperName(rule->id, "a constructor"), build(rule->fields, "a field")};
}

ast::Function TreeBuilder::build(Parser::FunctionDefinitionContext* rule) {
  return {build(rule->id), build(rule->parameters, "a parameter"), build(rule->sort), build(rule->body)};
}

ast::Function TreeBuilder::build(Parser::ConstantDefinitionContext* rule) {
  return {lowerName(rule->id, "a constant"), {}, build(rule->sort), build(rule->body)};
}

ast::Header TreeBuilder::build(Parser::HeaderContext* rule) {
  return {build(rule->id),        build(rule->channels), build(rule->parameters, "a parameter"),
          rule->exits != nullptr, rule->hits != nullptr, build(rule->exitSorts)};
}

ast::Process TreeBuilder::build(Parser::ProcessDefinitionContext* rule) {
  return {build(rule->head), build(rule->body)};
}

ast::Automaton TreeBuilder::build(Parser::AutomatonDefinitionContext* rule) {
  ast::Automaton automaton{.header = build(rule->head), .transitions = buildEach(rule->transitions)};
  for (auto* states : rule->states) append(automaton.states, build(states));
  for (auto* variables : rule->variables) append(automaton.variables, build(variables, "a VAR"));
  for (auto* start : rule->starts) automaton.starts.push_back(build(start->target, start->assigned));
  return automaton;
}

ast::Arrival TreeBuilder::build(Parser::NameContext* state, Parser::UpdatesContext* updates) {
  return {build(state), updates ? buildEach(updates->list) : std::vector<ast::Update>()};
}

ast::Update TreeBuilder::build(Parser::UpdateContext* rule) { return {build(rule->targets), build(rule->value)}; }

ast::Transition TreeBuilder::build(Parser::TransitionContext* rule) {
  return {build(rule->source), build(rule->label), build(rule->target, rule->assigned)};
}

ast::Interface TreeBuilder::build(Parser::ChannelInterfaceContext* rule) {
  return {build(rule->inputs), build(rule->outputs), rule->sync ? std::optional(buildEach(rule->sets)) : std::nullopt};
}

ast::SyncSet TreeBuilder::build(Parser::SyncSetContext* rule) {
  return {buildEach(rule->channels), source_.rangeOf(rule)};
}

ast::Model TreeBuilder::build(Parser::ModelDefinitionContext* rule) {
  return {build(rule->id), build(rule->channels), build(rule->body)};
}

ast::Purpose TreeBuilder::build(Parser::PurposeDefinitionContext* rule) {
  return {build(rule->id), build(rule->channels), buildEach(rule->goals)};
}

ast::Goal TreeBuilder::build(Parser::GoalContext* rule) { return {build(rule->id), build(rule->body)}; }

ast::Connection TreeBuilder::build(Parser::ConnectionDefinitionContext* rule) {
  return {build(rule->id), rule->role->getType() == Parser::SERVERSOCK, buildEach(rule->sockets),
          buildEach(rule->codecs)};
}

ast::Socket TreeBuilder::build(Parser::SocketContext* rule) {
  ast::Expr port = buildLiteral(rule->port);
  if (rule->sign && source_.textOf(rule->sign) != "+") port.text.insert(0, source_.textOf(rule->sign));
  return {rule->direction->getType() == Parser::OUT, build(rule->channel), buildLiteral(rule->host).text,
          std::move(port)};
}

ast::Codec TreeBuilder::build(Parser::CodecContext* rule) {
  return {rule->start->getType() == Parser::ENCODE, build(rule->values), build(rule->line), source_.rangeOf(rule)};
}

void TreeBuilder::add(Parser::DefinitionContext* rule, ast::Specification& specification) {
  append(specification.types, buildEach(rule->types));
  append(specification.functions, buildEach(rule->functions));
  append(specification.functions, buildEach(rule->constants));
  append(specification.processes, buildEach(rule->processes));
  if (rule->channels) append(specification.channels, build(rule->channels));
  if (rule->automaton) specification.automata.push_back(build(rule->automaton));
  if (rule->model) specification.models.push_back(build(rule->model));
  if (rule->mapper) specification.mappers.push_back(build(rule->mapper));
  if (rule->purpose) specification.purposes.push_back(build(rule->purpose));
  if (rule->connection) specification.connections.push_back(build(rule->connection));
}

}  // namespace txsc::frontend
