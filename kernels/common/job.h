// Job: what every search and every build derives from.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "api.h"
#include "common/threads.h"
#include "common/work.h"

struct unshuffle_job {};

namespace unshuffle {

using Answer = std::vector<int32_t>;

class Job : public unshuffle_job {
 public:
  virtual ~Job() = default;

  int32_t step(double seconds, unshuffle_report& report);
  const Answer& read();

  // True when this step's time is used up. Any thread may ask; it costs about 30 ns.
  bool step_is_over() const { return Clock::now() >= step_ends_; }

  // `co_await breathe()` pauses if the step is over. Do it at least every few milliseconds.
  auto breathe() const {
    struct Pause : std::suspend_always {
      bool go_on;
      bool await_ready() const { return go_on; }
    };
    return Pause{{}, !step_is_over()};
  }

  // `co_await for_each(...)` calls body(0) ... body(count - 1) on the threads, and pauses between
  // calls when the step is over. Each call should take between microseconds and milliseconds.
  // Name the body first: GCC 12 destroys the captures of a lambda in a co_await twice.
  template <class Body>
  Work for_each(int threads, int64_t count, Body& body) const {
    std::atomic<int64_t> next = 0;
    while (next < count) {
      on_threads(threads, [&](int) {
        for (int64_t index; (index = next++) < count;) {
          body(index);
          if (step_is_over()) return;
        }
      });
      co_await breathe();
    }
  }

  // Hands an answer to the caller, who sees it when this step ends. Any thread may call it.
  void publish(Answer answer);

  // Whether an answer waits for the caller, who may want no more.
  bool has_news() const { return unread_ > 0; }

  std::atomic<uint64_t> nodes = 0;
  std::atomic<double> fraction = 0;
  std::atomic<int32_t> lower_bound = 0;

 protected:
  virtual Work run() = 0;

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Work> work_;
  int32_t state_ = UNSHUFFLE_RUNNING;
  Clock::time_point step_ends_;
  std::mutex answers_lock_;
  std::deque<Answer> answers_;
  std::atomic<int32_t> unread_ = 0;
  Answer being_read_;
};

// Returns what `attempt` does, or `fallback` if it runs out of memory, the only thing thrown here.
template <class Result, class Attempt>
Result unless_out_of_memory([[maybe_unused]] Result fallback, Attempt attempt) {
#ifdef __cpp_exceptions
  try {
    return attempt();
  } catch (...) {
    return fallback;
  }
#else
  return attempt();
#endif
}

// The body of every start function. `Kind::accepts(request)` says whether it is well formed.
template <class Kind, class Request>
unshuffle_job* start(const Request* request) {
  return unless_out_of_memory<unshuffle_job*>(
      nullptr, [&] { return request && Kind::accepts(*request) ? new Kind(*request) : nullptr; });
}

}  // namespace unshuffle
