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
#include "common/task.h"
#include "common/threads.h"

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

  // `co_await yield()` returns to the caller if the step is over. Do it every few milliseconds.
  auto yield() const {
    struct Pause : std::suspend_always {
      bool has_time;
      bool await_ready() const { return has_time; }
    };
    return Pause{{}, !step_is_over()};
  }

  // `co_await parallel_for(...)` calls body(0) ... body(count - 1) on the threads, and yields
  // between calls when the step is over. Each call should take from microseconds to milliseconds.
  // Pass a named lambda: GCC 12 destroys the captures of a temporary one in a co_await twice.
  template <class Body>
  Task parallel_for(int threads, int64_t count, Body& body) const {
    std::atomic<int64_t> next = 0;
    while (next < count) {
      on_threads(threads, [&](int) {
        for (int64_t index; (index = next++) < count;) {
          body(index);
          if (step_is_over()) return;
        }
      });
      co_await yield();
    }
  }

  // Hands an answer to the caller, who sees it when this step ends. Any thread may call it.
  void publish(Answer answer);

  // Whether the caller has an answer to read. It may want no more, so a search can end its step.
  bool has_unread_answers() const { return unread_ > 0; }

  std::atomic<uint64_t> nodes = 0;
  std::atomic<double> fraction = 0;
  std::atomic<int32_t> lower_bound = 0;

 protected:
  virtual Task run() = 0;

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Task> task_;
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

// The body of every start function. `JobType::accepts(request)` says whether it is well formed.
template <class JobType, class Request>
unshuffle_job* start(const Request* request) {
  return unless_out_of_memory<unshuffle_job*>(nullptr, [&] {
    return request && JobType::accepts(*request) ? new JobType(*request) : nullptr;
  });
}

}  // namespace unshuffle
