#pragma once

#include "frontend/syntax/ast.h"
#include "frontend/syntax/reader.h"

// Needs the runtime's headers before it.
#include <TxsParser.h>

namespace txsc::frontend {

/// Turns what the parser labelled into the syntax tree, and checks the few rules that the grammar leaves out.
class TreeBuilder {
  using Parser = txsc_grammar::TxsParser;

 public:
  TreeBuilder(SourceText source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

  void add(Parser::DefinitionContext* rule, ast::Specification& specification);
  ast::Expr build(Parser::ExpressionContext* rule);

 private:
  ChainDepth deepen(std::size_t links, const antlr4::ParserRuleContext* rule);
  template <class Rule>
  auto buildEach(const std::vector<Rule*>& rules);
  ast::Name nameOf(const antlr4::Token* token) const { return {source_.textOf(token), source_.rangeOf(token)}; }
  ast::Name upperName(Parser::NameContext* rule, std::string_view role);
  ast::Name lowerName(Parser::NameContext* rule, std::string_view role);
  std::optional<ast::Name> optionalName(Parser::NameContext* rule);
  ast::Name build(Parser::NameContext* rule) { return nameOf(rule->start); }
  std::vector<ast::Name> build(Parser::NamesContext* rule);
  std::vector<ast::Name> build(Parser::SortsContext* rule);
  std::vector<ast::Variable> build(Parser::VariableGroupsContext* rule, std::string_view role);
  std::vector<ast::Channel> build(Parser::ChannelGroupsContext* rule);

  ast::Expr build(Parser::OperandContext* rule);
  ast::Expr buildPrimary(Parser::OperandContext* rule);
  ast::Expr buildLiteral(const antlr4::Token* token);
  ast::Expr build(Parser::CallContext* rule);
  ast::Expr build(Parser::ConditionContext* rule);
  ast::Bindings build(Parser::BindingsContext* rule);
  ast::Binding build(Parser::BindingContext* rule);

  ast::Behaviour build(Parser::BehaviourContext* rule);
  ast::Behaviour build(Parser::ParallelContext* rule);
  ast::Operator build(Parser::ParallelOperatorContext* rule);
  ast::Behaviour build(Parser::AlternativesContext* rule);
  ast::Behaviour build(Parser::SequenceContext* rule);
  ast::Behaviour build(Parser::TermContext* rule);
  ast::Action build(Parser::ActionContext* rule);
  ast::Offer build(Parser::OfferContext* rule);
  ast::Item build(Parser::ItemContext* rule);

  ast::Type build(Parser::TypeDefinitionContext* rule);
  ast::Constructor build(Parser::ConstructorContext* rule);
  ast::Function build(Parser::FunctionDefinitionContext* rule);
  ast::Function build(Parser::ConstantDefinitionContext* rule);
  ast::Header build(Parser::HeaderContext* rule);
  ast::Process build(Parser::ProcessDefinitionContext* rule);
  ast::Automaton build(Parser::AutomatonDefinitionContext* rule);
  ast::Arrival build(Parser::NameContext* state, Parser::UpdatesContext* updates);
  ast::Update build(Parser::UpdateContext* rule);
  ast::Transition build(Parser::TransitionContext* rule);
  ast::Interface build(Parser::ChannelInterfaceContext* rule);
  ast::SyncSet build(Parser::SyncSetContext* rule);
  ast::Model build(Parser::ModelDefinitionContext* rule);
  ast::Purpose build(Parser::PurposeDefinitionContext* rule);
  ast::Goal build(Parser::GoalContext* rule);
  ast::Connection build(Parser::ConnectionDefinitionContext* rule);
  ast::Socket build(Parser::SocketContext* rule);
  ast::Codec build(Parser::CodecContext* rule);

  SourceText source_;
  Diagnostics& diagnostics_;
  std::size_t depth_ = 0;
};

}  // namespace txsc::frontend
