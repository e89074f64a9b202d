// Results for programs, for CI and for people. docs/campaigns.md describes the formats.
#pragma once

#include <string>

#include "runtime/report/results.h"

namespace txsc::report {

std::string toJson(const Results& results);
/// Reads this version and all earlier ones. Throws a `UsageError` that says what is wrong.
Results fromJson(std::string_view text);

std::string toJunit(const Results& results);
/// One page that needs no other file and holds no script.
std::string toHtml(const Results& results);

/// What the terminal shows of a finding: the short trace, the explanation, the system's output and how to replay it.
std::string toText(const ir::Sources& sources, const Finding& finding, bool colour);
/// The same, under a line that says which test it was if there are several.
std::string toText(const Results& results, const Finding& finding, bool colour);
/// How the tests ended, if there are several; the sums; and the coverage.
std::string summary(const Results& results);

/// `Shrunk from 431 inputs to 2 ...`, or why not.
std::string describe(const Shrinking& shrinking);
/// `run 3 (seed 12), and 4 more like it`.
std::string whereFound(const Finding& finding);
/// Printable text as the content or an attribute of an element, in HTML or XML.
std::string escapeMarkup(std::string_view text);

}  // namespace txsc::report
