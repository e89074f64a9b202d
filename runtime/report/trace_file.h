#pragma once

#include <deque>
#include <string>

#include "runtime/report/files.h"
#include "runtime/run/step.h"

namespace txsc::report {

/// Writes the steps of a run as it goes, in the order that the model accepted: as step lines or, if the name ends in
/// `.txs`, as a process for a test purpose. Whatever cannot be written throws a `std::runtime_error`.
class TraceFile : public run::Observer {
 public:
  /// `Aside` is a file without a name, until `publish`. A stream cannot take steps back, so its trace is always aside.
  enum class Place { AtPath, Aside };

  TraceFile(run::Engine& engine, const ir::Model& model, std::string path, Place place = Place::AtPath);

  /// Whether --replay can read what is written to `path`.
  static bool isReplayable(const std::string& path);

  /// The file stays as it is until the new run takes a step or is finished.
  void restart() { isStale_ = true; }
  void step(const run::Step& step) override;
  void reorder(std::span<const run::Step> latest) override;
  void pause() override;
  /// Ends a run. The steps of its closing check stay only if it `failed`.
  void finish(bool failed);
  /// Makes the file at the path hold this trace, which is finished. It needs no engine.
  void publish() const;
  std::size_t size() const { return written_ + pending_.size(); }

 private:
  void begin();
  void cutTo(std::size_t size);
  [[noreturn]] void refuse() const;

  run::Engine& engine_;
  const ir::Model& model_;
  std::string path_;
  bool isSource_;
  Place place_;
  File file_;
  bool isStale_ = true;
  std::size_t written_ = 0;
  std::string pending_;
  std::deque<std::size_t> starts_;  ///< of the latest steps
  std::size_t sizeBeforeClosing_ = 0;
};

}  // namespace txsc::report
