#pragma once

#include <string>
#include <string_view>

namespace proflens {

inline constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr std::string_view kBase64UrlDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Without padding.
std::string to_base64(std::string_view bytes, std::string_view digits);
/// The text must consist of these digits.
std::string from_base64(std::string_view text, std::string_view digits);

}  // namespace proflens
