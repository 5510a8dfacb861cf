#pragma once

#include <cstdint>
#include <span>

#include "instr/explore/explorer.hpp"
#include "instr/report/listing.hpp"

// A listing refers to what it was made from.
namespace proflens {

Listing function_listing(const Profile& profile, std::span<const uint32_t> functions);
/// The groups directly inside one, and then its own functions as one row.
Listing group_listing(Explorer& explorer, Layer layer, GroupId group);
Listing site_listing(Explorer& explorer, Layer layer, ValueKind kind);
Listing value_listing(Explorer& explorer, Layer layer, ValueKind kind);
Listing trace_listing(const Profile& profile, const TemporalTrace& trace);

/// The working set, the thresholds, and how much else there is to list.
Json overview_json(Explorer& explorer, Layer layer);

/// The largest members of a group after the first `skipped`, each group with its own largest, and
/// the rest of either as one tile.
Json treemap_json(Explorer& explorer, Layer layer, GroupId group, size_t skipped);

/// For each layer that the profile has: the overview, and the top of the treemap and each listing.
Json exploration_json(Explorer& explorer);

}  // namespace proflens
