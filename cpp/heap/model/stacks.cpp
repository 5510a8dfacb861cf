#include "heap/model/stacks.hpp"

namespace proflens::heap {

FrameId Stacks::intern(const Frame& frame) {
  const auto [entry, is_new] = frame_ids_.try_emplace(frame, static_cast<FrameId>(frames_.size()));
  if (is_new) frames_.push_back(frame);
  return entry->second;
}

StackId Stacks::push(StackId callers, FrameId frame) {
  const auto [entry, is_new] =
      stack_ids_.try_emplace(uint64_t{callers} << 32 | frame, static_cast<StackId>(nodes_.size()));
  if (is_new) nodes_.push_back({frame, callers, nodes_[callers].depth + 1});
  return entry->second;
}

StackId Stacks::intern(const std::vector<FrameId>& frames) {
  StackId stack = kEmptyStack;
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) stack = push(stack, *frame);
  return stack;
}

std::vector<FrameId> Stacks::frames_of(StackId stack) const {
  std::vector<FrameId> frames;
  for (; stack != kEmptyStack; stack = nodes_[stack].callers) frames.push_back(nodes_[stack].frame);
  return frames;
}

}  // namespace proflens::heap
