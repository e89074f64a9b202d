#include "frontend/syntax/reader.h"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <cctype>

namespace txsc::frontend {
namespace {

using antlr4::Token;
using antlr4::misc::IntervalSet;
using Utf8 = boost::nowide::utf::utf_traits<char>;

/// The spelling of a keyword or a punctuation mark; empty for other tokens.
std::string spellingOf(const antlr4::Parser& parser, TokenType type) {
  const std::string literal = parser.getVocabulary().getLiteralName(type);
  return literal.empty() ? literal : literal.substr(1, literal.size() - 2);
}

bool isWord(std::string_view text) { return !text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0; }

bool holdsAll(const IntervalSet& set, const std::vector<TokenType>& tokens) {
  return std::ranges::all_of(tokens, [&](TokenType token) { return set.contains(token); });
}

std::vector<std::string> describe(const antlr4::Parser& parser, IntervalSet tokens, const Dialect& dialect) {
  std::vector<std::string> descriptions;
  for (const Dialect::Phrase& phrase : dialect.phrases) {
    if (!holdsAll(tokens, phrase.tokens)) continue;
    descriptions.emplace_back(phrase.text);
    for (TokenType token : phrase.tokens) tokens.remove(token);
  }
  for (TokenType token : tokens.toList()) {
    descriptions.push_back(token == Token::EOF ? "the end of the text" : quote(spellingOf(parser, token)));
  }
  return descriptions;
}

}  // namespace

void SourceStream::consume() { offset_ += Utf8::trail_length(text_[offset_]) + 1; }

std::size_t SourceStream::LA(ssize_t distance) {
  std::size_t character = EOF;
  for (auto next = text_.begin() + offset_; distance > 0; --distance) {
    character = next == text_.end() ? EOF : Utf8::decode_valid(next);
  }
  return character;
}

std::string SourceStream::getText(const antlr4::misc::Interval& interval) {
  return std::string(text_.substr(interval.a, interval.length()));
}

ir::SourceRange SourceText::rangeOf(const Token* token) const {
  if (token->getType() == Token::EOF) {
    const auto end = static_cast<std::uint32_t>(text.find_last_not_of(" \t\r\n") + 1);
    return {source, end, end};
  }
  return {source, static_cast<std::uint32_t>(token->getStartIndex()),
          static_cast<std::uint32_t>(token->getStopIndex() + 1)};
}

ir::SourceRange SourceText::rangeOf(const antlr4::ParserRuleContext* rule) const {
  return join(rangeOf(rule->start), rangeOf(rule->stop));
}

std::string_view SourceText::textOf(const Token* token) const {
  const ir::SourceRange range = rangeOf(token);
  return text.substr(range.begin, range.end - range.begin);
}

ChainDepth::ChainDepth(std::size_t& depth, std::size_t links, ir::SourceRange start, Diagnostics& diagnostics)
    : depth_(depth), links_(links) {
  if (depth + links > chainLimit) {
    diagnostics.report(catalogue::tooLong, start, chainLimit);
    throw Abandoned();
  }
  depth += links;
}

void SyntaxErrors::sync(antlr4::Parser* parser) {
  Token* token = parser->getCurrentToken();
  if (token != firstDecision_.token) firstDecision_ = {token, parser->getState(), parser->getContext()};
}

void SyntaxErrors::fail(antlr4::Parser& parser) {
  sync(&parser);
  const Token* found = parser.getCurrentToken();
  const auto malformed = std::ranges::find(dialect_.malformed, found->getType(), &Dialect::Malformed::token);
  if (malformed != dialect_.malformed.end()) {
    diagnostics_.report(catalogue::malformedToken, source_.rangeOf(found), malformed->text);
    throw Abandoned();
  }
  const IntervalSet possible = parser.getATN().getExpectedTokens(firstDecision_.state, firstDecision_.rule);
  Diagnostic& diagnostic = diagnostics_.report(catalogue::syntax, source_.rangeOf(found),
                                               describeExpected(parser, possible), describeFound(parser, possible));
  if (const Dialect::Advice* advice = findAdvice(parser, possible)) {
    diagnostic.advise(advice->text);
  } else {
    suggestSpelling(parser, possible, diagnostic);
    noteOpenBracket(parser, possible, diagnostic);
  }
  throw Abandoned();
}

std::string SyntaxErrors::describeExpected(antlr4::Parser& parser, const IntervalSet& possible) const {
  constexpr std::size_t mostAlternatives = 6;
  std::vector<std::string> descriptions;
  for (const Dialect::Phrase& phrase : dialect_.continuations) {
    if (holdsAll(possible, phrase.tokens)) descriptions.emplace_back(phrase.text);
  }
  const std::vector<std::string> all = describe(parser, possible, dialect_);
  if (descriptions.empty() && all.size() <= mostAlternatives) return listAlternatives(all);
  std::ranges::move(describe(parser, parser.getExpectedTokens(), dialect_), std::back_inserter(descriptions));
  return listAlternatives(descriptions);
}

std::string SyntaxErrors::describeFound(antlr4::Parser& parser, const IntervalSet& possible) const {
  const Token* found = parser.getCurrentToken();
  if (found->getType() == Token::EOF) return "the end of the text";
  const bool reserved = possible.contains(dialect_.name) && isWord(spellingOf(parser, found->getType()));
  return (reserved ? "the reserved word " : "") + quote(source_.textOf(found));
}

/// `token` is null before the start of the source.
bool SyntaxErrors::matches(const TokenPattern& pattern, const Token* token) const {
  if (pattern.type != Token::INVALID_TYPE) return token != nullptr && token->getType() == pattern.type;
  return pattern.text.empty() || (token != nullptr && source_.textOf(token) == pattern.text);
}

const Dialect::Advice* SyntaxErrors::findAdvice(antlr4::Parser& parser, const IntervalSet& possible) const {
  antlr4::TokenStream& tokens = *parser.getTokenStream();
  const auto found = std::ranges::find_if(dialect_.advice, [&](const Dialect::Advice& advice) {
    return possible.contains(advice.expected) && matches(advice.found, tokens.LT(1)) &&
           matches(advice.after, tokens.LT(-1)) && matches(advice.before, tokens.LT(2)) &&
           matches(advice.ruleStart, parser.getContext()->start);
  });
  return found == dialect_.advice.end() ? nullptr : &*found;
}

void SyntaxErrors::suggestSpelling(antlr4::Parser& parser, const IntervalSet& possible, Diagnostic& diagnostic) const {
  const Token* found = parser.getCurrentToken();
  const Token* previous = parser.getTokenStream()->LT(-1);
  // `if x` stops at the `x`, since `if` is a name.
  for (const Dialect::Brackets& brackets : dialect_.brackets) {
    const std::string keyword = spellingOf(parser, brackets.open);
    auto lowered = [](unsigned char letter, unsigned char capital) {
      return letter != capital && letter == std::tolower(capital);
    };
    if (previous != nullptr && std::ranges::equal(source_.textOf(previous), keyword, lowered)) {
      diagnostic.advise(fmt::format("the keyword before it is written `{}`", keyword));
      return;
    }
  }
  const std::string_view written = source_.textOf(found);
  std::vector<std::string> spellings;
  for (TokenType token : possible.toList()) spellings.push_back(spellingOf(parser, token));
  if (isWord(written)) {
    if (spellingOf(parser, found->getType()).empty()) diagnostic.suggest(written, {spellings.begin(), spellings.end()});
    return;
  }
  // A mark that lacks a character, as `->` for `>->`.
  const auto fuller = std::ranges::find_if(spellings, [&](std::string_view mark) {
    return !written.empty() && mark.size() == written.size() + 1 && mark.find(written) != mark.npos;
  });
  if (fuller != spellings.end()) diagnostic.advise(fmt::format("did you mean `{}`?", *fuller));
}

void SyntaxErrors::noteOpenBracket(antlr4::Parser& parser, const IntervalSet& possible, Diagnostic& diagnostic) const {
  // A rule that is still open holds the bracket, so the innermost such rule that holds any is the one to search.
  const antlr4::TokenStream& tokens = *parser.getTokenStream();
  std::size_t end = parser.getCurrentToken()->getTokenIndex();
  for (antlr4::tree::ParseTree* rule = parser.getContext(); rule != nullptr; rule = rule->parent) {
    const std::size_t begin = static_cast<antlr4::ParserRuleContext*>(rule)->start->getTokenIndex();
    std::vector<std::pair<const Token*, const Dialect::Brackets*>> open;
    for (std::size_t index = begin; index < end; ++index) {
      const Token* token = tokens.get(index);
      const auto brackets = std::ranges::find(dialect_.brackets, token->getType(), &Dialect::Brackets::open);
      if (brackets != dialect_.brackets.end()) open.emplace_back(token, &*brackets);
      if (!open.empty() && token->getType() == open.back().second->later.back()) open.pop_back();
    }
    end = begin;
    if (open.empty()) continue;
    const auto [token, brackets] = open.back();
    if (std::ranges::any_of(brackets->later, [&](TokenType later) { return possible.contains(later); })) {
      diagnostic.note(source_.rangeOf(token), fmt::format("this {} is still open", quote(source_.textOf(token))));
    }
    return;
  }
}

}  // namespace txsc::frontend
