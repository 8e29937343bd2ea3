#include "common/job.h"

namespace unshuffle {

int32_t Job::step(double seconds, unshuffle_report& report) {
  const std::chrono::duration<double> allowed(seconds);
  step_ends_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed);
  if (state_ == UNSHUFFLE_RUNNING) {
    state_ = unless_out_of_memory<int32_t>(UNSHUFFLE_OUT_OF_MEMORY, [&] {
      if (!task_) task_.emplace(run());
      return task_->resume() ? UNSHUFFLE_FINISHED : UNSHUFFLE_RUNNING;
    });
  }
  report = {nodes, fraction, lower_bound, unread_};
  return state_;
}

void Job::publish(Answer answer) {
  const std::lock_guard lock(answers_lock_);
  answers_.push_back(std::move(answer));
  ++unread_;
}

const Answer& Job::read() {
  being_read_.clear();
  if (!answers_.empty()) {
    being_read_ = std::move(answers_.front());
    answers_.pop_front();
    --unread_;
  }
  return being_read_;
}

}  // namespace unshuffle

using unshuffle::Job;

int32_t unshuffle_step(unshuffle_job* job, double seconds, unshuffle_report* report) {
  return static_cast<Job*>(job)->step(seconds, *report);
}

const int32_t* unshuffle_read(unshuffle_job* job, int32_t* count) {
  const unshuffle::Answer& answer = static_cast<Job*>(job)->read();
  *count = int32_t(answer.size());
  return answer.data();
}

void unshuffle_free(unshuffle_job* job) { delete static_cast<Job*>(job); }
