#include "frontend/syntax/parse.h"

#include "frontend/syntax/tree_builder.h"

// Needs the runtime's headers before it.
#include <TxsLexer.h>

namespace txsc::frontend {
namespace {

using P = txsc_grammar::TxsParser;
using TxsReader = Reader<txsc_grammar::TxsLexer, P>;

const std::vector<TokenType> definitionKeywords = {P::TYPEDEF, P::FUNCDEF,  P::CONSTDEF, P::PROCDEF,   P::STAUTDEF,
                                                   P::CHANDEF, P::MODELDEF, P::PURPDEF,  P::MAPPERDEF, P::CNECTDEF};

constexpr std::string_view onComments = "a comment starts with `--`, or stands between `{-` and `-}`";
constexpr std::string_view onStrings = "a string stands between straight double quotes";
constexpr std::string_view onChannelNames = "a CHANDEF has a name of its own, as in `CHANDEF Channels ::= A :: Int`";
constexpr std::string_view onResults = "the sort of the result comes first, as in `f() :: Int ::=`";

const std::vector<Dialect::Advice> advice = {
    // Definitions
    {"//", P::PROCDEF, onComments},
    {"/*", P::PROCDEF, onComments},
    {P::Operator, P::LowerName, "operators cannot be defined", P::FUNCDEF},
    {.found = P::OfSort, .expected = P::Defines, .text = onChannelNames, .ruleStart = P::CHANDEF},
    {.found = P::Comma, .expected = P::Defines, .text = onChannelNames, .ruleStart = P::CHANDEF},
    {P::Defines, P::OfSort, onResults, P::CloseRound},
    {P::RightArrow, P::OfSort, onResults, P::CloseRound},
    {P::OpenRound, P::Precedes, "a process call needs its channels, as in `p [A] ()`", P::LowerName},
    {P::OpenRound, P::Precedes, "an offer is written `A ! x`, and a process call `p [A] (x)`", P::UpperName},
    {P::OpenRound, P::Exclamation, "an offer is written `A ! x`", P::UpperName},
    {P::OpenRound, P::OpenSquare, "the channels come first, even if there are none, as in `p [] ()`"},
    {P::OpenRound, P::OpenBrace, "fields are declared between `{` and `}`", P::UpperName},
    {P::OUT, P::IN, "`CHAN IN` comes first, even if it lists no channel"},
    {P::BEHAVIOUR, P::CHAN, "`CHAN OUT` must be there, even if it lists no channel"},
    // Expressions
    {P::FI, P::ELSE, "every IF needs an ELSE"},
    {P::LeftArrow, P::Operator, "to compare with a negative number, write `< -`"},
    {P::Equals, P::Operator, "inequality is written `<>`", P::Exclamation},
    {P::Equals, P::Operator, "equality is written `==`"},
    {P::Equals, P::Defines, "did you mean `::=`?"},
    {P::Exclamation, P::Operator, "inequality is written `<>`, and negation `not(...)`"},
    {P::TwoBars, P::Operator, "disjunction is written `\\/`"},
    {"or", P::Operator, "disjunction is written `\\/`"},
    {"and", P::Operator, "conjunction is written `/\\`"},
    {"div", P::Operator, "division is written `/`"},
    {"mod", P::Operator, "the remainder is written `%`"},
    {{}, P::OpenRound, "negation is written `not(...)`", "not"},
    {"'", P::String, onStrings},
    {"“", P::String, onStrings},
    {".", P::Operator, "a field is read with its function, as in `field(value)`", {}, P::LowerName},
    {P::OpenBrace, P::Operator, "a constructor takes its fields in order, as in `C(1, 2)`", P::UpperName},
    // Behaviours
    {P::ShortArrow, P::Precedes, "did you mean `>->`?"},
    {P::OpenSquare, P::Choice, "a choice is written `##`", {}, P::CloseSquare},
    {P::IF, P::STOP, "IF chooses a value; a behaviour is chosen with `[[ c ]] =>> B ## [[ not(c) ]] =>> C`"},
    {P::Guards, P::Precedes, "an action is followed by `>->`, also if it has a constraint"},
    {P::OpenGuard, P::ISTEP, "the constraint of a transition follows its action", P::RightArrow},
    {P::Number, P::LowerName, "a fixed value follows `!`", P::Question},
    {P::LowerName, P::TwoBars, "behaviours run side by side with `|||`", P::Bar},
    // Separators
    {P::Comma, P::Bar, "did you mean `|`?", P::CloseBrace},
    {P::Comma, P::Bar, "did you mean `|`?", P::UpperName, P::UpperName},
    {P::Comma, P::Exclamation, "each value of an offer has its own `!` or `?`"},
    {P::Comma, P::Semicolon, "did you mean `;`?"},
    {P::Semicolon, P::Comma, "did you mean `,`?", {}, P::UpperName},
};

const Dialect dialect{
    .phrases = {{"a definition such as `PROCDEF`", definitionKeywords},
                {"a behaviour",
                 {P::UpperName, P::LowerName, P::EXIT, P::ISTEP, P::QSTEP, P::HIT, P::MISS, P::OpenBrace, P::OpenRound,
                  P::STOP, P::LET, P::HIDE, P::ACCEPT, P::OpenGuard}},
                {"an action", {P::UpperName, P::LowerName, P::EXIT, P::ISTEP, P::QSTEP, P::HIT, P::MISS, P::OpenBrace}},
                {"a channel", {P::UpperName, P::LowerName, P::EXIT, P::ISTEP, P::QSTEP, P::HIT, P::MISS}},
                {"an expression",
                 {P::UpperName, P::LowerName, P::Operator, P::OpenRound, P::IF, P::LET, P::Number, P::String,
                  P::Regex}},
                {"a channel or the rest of a parallel operator", {P::Bar, P::TwoBars, P::OpenSquare}},
                {"a name", {P::UpperName, P::LowerName}},
                {"an operator", {P::Operator}},
                {"a number", {P::Number}},
                {"a string", {P::String}}},
    .continuations = {{"an operator", {P::Operator, P::OfSort}},
                      {"`>->`", {P::Precedes}},
                      {"`##`", {P::Choice}},
                      {"`,`", {P::Operator, P::OfSort, P::Comma}}},
    .brackets = {{P::OpenRound, {P::CloseRound}},
                 {P::OpenSquare, {P::CloseSquare}},
                 {P::OpenBrace, {P::CloseBrace}},
                 {P::OpenGuard, {P::CloseGuard}},
                 {P::IF, {P::THEN, P::ELSE, P::FI}},
                 {P::LET, {P::IN, P::NI}},
                 {P::HIDE, {P::IN, P::NI}},
                 {P::ACCEPT, {P::IN, P::NI}}},
    .advice = advice,
    .malformed = {{P::Fraction, "there are no fractions; every number is an `Int`"},
                  {P::UnclosedString, "this string is not closed on its line"},
                  {P::UnclosedRegex, "this regular expression is not closed by `')` on its line"},
                  {P::UnclosedComment, "this comment is not closed by `-}`"}},
    .name = P::UpperName,
    .nestingRules = {P::RuleExpression, P::RuleBehaviour},
    .linkRules = {P::RuleOperand, P::RuleParallel, P::RuleAlternatives, P::RuleStep, P::RuleCondition, P::RuleBinding}};

/// Passes over a definition, up to the keyword of the next one. False if a comment hides the rest of the source.
bool skipDefinition(antlr4::TokenStream& tokens, SourceText source, ast::Specification& specification) {
  // A keyword that was refused in the place of a name does not start a definition.
  auto startsDefinition = [&] {
    const TokenType next = tokens.LA(2);
    return std::ranges::count(definitionKeywords, tokens.LA(1)) > 0 && next != P::Comma && next != P::OfSort;
  };
  do {
    const antlr4::Token* token = tokens.LT(1);
    if (token->getType() == P::UnclosedComment) return false;
    if (token->getType() == P::UpperName || token->getType() == P::LowerName) {
      specification.unreadNames.insert(source.textOf(token));
    }
    tokens.consume();
  } while (tokens.LA(1) != antlr4::Token::EOF && !startsDefinition());
  return true;
}

}  // namespace

bool parseDefinitions(const ir::Sources& sources, ir::SourceId source, ast::Specification& specification,
                      Diagnostics& diagnostics) {
  const SourceText text{source, sources[source].text};
  return TxsReader(text, dialect, diagnostics)
      .readDefinitions([&](P::DefinitionContext* rule) { TreeBuilder(text, diagnostics).add(rule, specification); },
                       [&](antlr4::TokenStream& tokens) { return skipDefinition(tokens, text, specification); });
}

std::optional<ast::Expr> parseExpression(const ir::Sources& sources, ir::SourceId source, Diagnostics& diagnostics) {
  const SourceText text{source, sources[source].text};
  TxsReader reader(text, dialect, diagnostics);
  try {
    return TreeBuilder(text, diagnostics).build(reader.query()->value);
  } catch (const Abandoned&) {
    return std::nullopt;
  }
}

}  // namespace txsc::frontend
