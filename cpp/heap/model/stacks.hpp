#pragma once

#include <ankerl/unordered_dense.h>

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

namespace proflens::heap {

inline constexpr uint32_t kNoModule = UINT32_MAX;

/// An indexed file knows the function and the line of a call, and a raw one only its address.
struct Frame {
  /// The hash of the function's name or, in a raw file, the address within `module`.
  uint64_t id = 0;
  uint32_t line_offset = 0;
  uint32_t column = 0;
  /// Into the function of the next frame.
  bool is_inlined = false;
  uint32_t module = kNoModule;

  auto operator<=>(const Frame&) const = default;
};

using FrameId = uint32_t;
using StackId = uint32_t;

inline constexpr StackId kEmptyStack = 0;

/// Call stacks as a tree, so that equal stacks have one id and callers are stored once. A stack's
/// id is above that of its callers.
class Stacks {
 public:
  struct Node {
    FrameId frame = 0;
    StackId callers = kEmptyStack;
    uint32_t depth = 0;
  };

  FrameId intern(const Frame& frame);
  /// The stack whose innermost frame is this one.
  StackId push(StackId callers, FrameId frame);
  /// The innermost frame comes first, here and in `frames_of`.
  StackId intern(const std::vector<FrameId>& frames);
  std::vector<FrameId> frames_of(StackId stack) const;

  const std::vector<Frame>& frames() const { return frames_; }
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  std::vector<Frame> frames_;
  std::map<Frame, FrameId> frame_ids_;
  std::vector<Node> nodes_{1};
  ankerl::unordered_dense::map<uint64_t, StackId> stack_ids_;
};

}  // namespace proflens::heap
