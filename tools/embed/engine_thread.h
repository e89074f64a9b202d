#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "runtime/values/evaluation_limits.h"

namespace txsc::inline embed {

/// A thread with the large stack that an engine needs. It takes turns with its caller, so only one of them ever runs.
class EngineThread {
 public:
  using Work = std::function<void()>;

  explicit EngineThread(const values::Limits& limits);
  ~EngineThread();

  /// Each waits for the work, and passes its exception on.
  void run(const Work& work);
  /// From inside `run`, on the thread that called that.
  void runOnCaller(const Work& work) { delegate(Side::Engine, work); }

 private:
  enum class Side { Caller, Engine };

  void delegate(Side own, const Work& work);
  /// Carries out what the other side asks, until that gives the turn without asking anything.
  void serve(Side own);
  void awaitTurn(Side own);
  void giveTurn(Side own);

  std::mutex mutex_;
  std::condition_variable turned_;
  std::atomic<Side> turn_ = Side::Engine;
  const Work* asked_ = nullptr;
  std::exception_ptr thrown_;
  bool isBusy_ = false;
  std::jthread thread_;
};

}  // namespace txsc::inline embed
