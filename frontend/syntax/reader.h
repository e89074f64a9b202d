// What any ANTLR grammar needs to read an `ir::Source` and to report in the modeller's words.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/catalogue.h"
#include "ir/source.h"

// Last, since it undefines EOF.
#include <antlr4-runtime.h>

namespace txsc::frontend {

using TokenType = std::size_t;

/// Matches the tokens of one type, or of one text, or else all.
struct TokenPattern {
  TokenPattern() = default;
  TokenPattern(TokenType only) : type(only) {}
  TokenPattern(const char* only) : text(only) {}

  TokenType type = antlr4::Token::INVALID_TYPE;
  std::string_view text;
};

/// What the messages need to know of a grammar.
struct Dialect {
  /// How to call these tokens when all of them may come.
  struct Phrase {
    std::string_view text;
    std::vector<TokenType> tokens;
  };
  struct Brackets {
    TokenType open;
    std::vector<TokenType> later;  ///< the closing token last
  };
  /// For a token that is found where another may come.
  struct Advice {
    TokenPattern found;
    TokenType expected;
    std::string_view text;
    TokenPattern after = {};
    TokenPattern before = {};
    TokenPattern ruleStart = {};  ///< the first token of the innermost rule
  };
  struct Malformed {
    TokenType token;
    std::string_view text;
  };

  std::vector<Phrase> phrases;        ///< the larger first
  std::vector<Phrase> continuations;  ///< of many tokens that could carry on a finished phrase, those worth naming
  std::vector<Brackets> brackets;
  std::vector<Advice> advice;  ///< the first that fits is given
  std::vector<Malformed> malformed;
  TokenType name;
  std::vector<std::size_t> nestingRules;  ///< every recursion of the grammar passes through one of them
  std::vector<std::size_t> linkRules;     ///< the parts of the chains that `chainLimit` bounds
};

/// Ends the reading of one definition. Its cause has been reported.
struct Abandoned {};

/// Valid UTF-8, indexed by byte, so that the indices of a token are its `ir::SourceRange`.
class SourceStream final : public antlr4::CharStream {
 public:
  explicit SourceStream(std::string_view text) : text_(text) {}

  void consume() override;
  std::size_t LA(ssize_t distance) override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return offset_; }
  void seek(std::size_t offset) override { offset_ = offset; }
  std::size_t size() override { return text_.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval& interval) override;
  std::string toString() const override { return std::string(text_); }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
};

/// Places the tokens of one source.
struct SourceText {
  ir::SourceId source;
  std::string_view text;

  ir::SourceRange rangeOf(const antlr4::Token* token) const;
  ir::SourceRange rangeOf(const antlr4::ParserRuleContext* rule) const;
  std::string_view textOf(const antlr4::Token* token) const;
};

/// Reports the first syntax error of a start rule, and throws `Abandoned`.
class SyntaxErrors final : public antlr4::DefaultErrorStrategy {
 public:
  SyntaxErrors(SourceText source, const Dialect& dialect, Diagnostics& diagnostics)
      : source_(source), dialect_(dialect), diagnostics_(diagnostics) {}

  void reset(antlr4::Parser* /*parser*/) override { firstDecision_ = {}; }
  void sync(antlr4::Parser* parser) override;
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& /*error*/) override { fail(*parser); }
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { fail(*parser); }

 private:
  struct Decision {
    antlr4::Token* token = nullptr;
    std::size_t state = 0;
    antlr4::ParserRuleContext* rule = nullptr;
  };

  [[noreturn]] void fail(antlr4::Parser& parser);
  std::string describeExpected(antlr4::Parser& parser, const antlr4::misc::IntervalSet& possible) const;
  std::string describeFound(antlr4::Parser& parser, const antlr4::misc::IntervalSet& possible) const;
  bool matches(const TokenPattern& pattern, const antlr4::Token* token) const;
  const Dialect::Advice* findAdvice(antlr4::Parser& parser, const antlr4::misc::IntervalSet& possible) const;
  void suggestSpelling(antlr4::Parser& parser, const antlr4::misc::IntervalSet& possible, Diagnostic& diagnostic) const;
  void noteOpenBracket(antlr4::Parser& parser, const antlr4::misc::IntervalSet& possible, Diagnostic& diagnostic) const;

  SourceText source_;
  const Dialect& dialect_;
  Diagnostics& diagnostics_;
  /// By the time a token is refused, the parser has passed over all that is optional. This is where it first saw it.
  Decision firstDecision_;
};

/// The stack that this many brackets take is far below that of the compiler's thread.
inline constexpr std::size_t nestingLimit = 10'000;
/// Later stages recurse along a chain of operators, as they do into brackets.
inline constexpr std::size_t chainLimit = 100'000;

/// Counts the links of a chain towards `chainLimit`, on top of those around it, while its parts are built.
class ChainDepth {
 public:
  ChainDepth(std::size_t& depth, std::size_t links, ir::SourceRange start, Diagnostics& diagnostics);
  ChainDepth(const ChainDepth&) = delete;
  ChainDepth& operator=(const ChainDepth&) = delete;
  ~ChainDepth() { depth_ -= links_; }

 private:
  std::size_t& depth_;
  std::size_t links_;
};

template <class Lexer>
struct Tokens {
  explicit Tokens(std::string_view text) : characters(text), lexer(&characters), stream(&lexer) {}

  SourceStream characters;
  Lexer lexer;
  antlr4::CommonTokenStream stream;
};

/// A parser that predicts with SLL, builds no tree besides its labels, and throws `Abandoned` at an error.
template <class Lexer, class Parser>
class Reader final : private Tokens<Lexer>, public Parser {
 public:
  Reader(SourceText source, const Dialect& dialect, Diagnostics& diagnostics)
      : Tokens<Lexer>(source.text),
        Parser(&this->stream),
        source_(source),
        dialect_(dialect),
        diagnostics_(diagnostics) {
    this->removeErrorListeners();
    this->setBuildParseTree(false);
    this->setErrorHandler(std::make_shared<SyntaxErrors>(source, dialect, diagnostics));
    this->template getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  /// Gives each definition to `take`. After an error, `skip` gets the tokens at the start of that definition, and
  /// passes over it. False if the rest of the source is lost, which `skip` says in the same way.
  bool readDefinitions(const auto& take, const auto& skip) {
    while (this->stream.LA(1) != antlr4::Token::EOF) {
      const std::size_t first = this->stream.index();
      restartAt(first);
      try {
        take(this->definition());
      } catch (const Abandoned&) {
        this->stream.seek(first);
        if (nestedTooDeep() || !skip(this->stream)) return false;
      }
    }
    return true;
  }

  void enterRule(antlr4::ParserRuleContext* rule, std::size_t state, std::size_t index) override {
    if (std::ranges::count(dialect_.nestingRules, index) > 0) nest(rule);
    if (std::ranges::count(dialect_.linkRules, index) > 0) lengthen(this->getContext());
    Parser::enterRule(rule, state, index);
  }

 private:
  struct Chain {
    const antlr4::ParserRuleContext* rule;
    std::size_t links = 0;
  };

  /// Frees the results of earlier rules, and goes on at the token with this index.
  void restartAt(std::size_t token) {
    this->reset();
    this->stream.seek(token);
    open_.clear();
    chains_.clear();
  }

  /// In brackets or along a chain. The rest of the source is then not worth reading.
  bool nestedTooDeep() const {
    return open_.size() > nestingLimit || (!chains_.empty() && chains_.back().links > chainLimit);
  }

  void nest(const antlr4::ParserRuleContext* rule) {
    // A rule gets its last token when it ends.
    while (!open_.empty() && open_.back()->stop != nullptr) open_.pop_back();
    open_.push_back(rule);
    if (!nestedTooDeep()) return;
    diagnostics_.report(catalogue::tooDeep, source_.rangeOf(this->getCurrentToken()), nestingLimit);
    throw Abandoned();
  }

  /// Refuses a long chain before all of it is in memory.
  void lengthen(const antlr4::ParserRuleContext* rule) {
    while (!chains_.empty() && chains_.back().rule->stop != nullptr) chains_.pop_back();
    if (chains_.empty() || chains_.back().rule != rule) {
      chains_.push_back({rule});
    } else if (++chains_.back().links > chainLimit) {
      diagnostics_.report(catalogue::tooLong, source_.rangeOf(rule->start), chainLimit);
      throw Abandoned();
    }
  }

  SourceText source_;
  const Dialect& dialect_;
  Diagnostics& diagnostics_;
  std::vector<const antlr4::ParserRuleContext*> open_;
  std::vector<Chain> chains_;
};

}  // namespace txsc::frontend
