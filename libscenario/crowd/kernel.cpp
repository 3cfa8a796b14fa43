#include "libscenario/crowd/kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// Vectors are kept in classes here, which those of no fixed size cannot be.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "libscenario/crowd/kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "libscenario/crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scenario::crowd::HWY_NAMESPACE {
namespace {

/// Slower progress than this is a standstill.
constexpr float stall_speed = 0.03F;
/// How far someone goes, once they have begun to squeeze past, before they stop.
constexpr float squeeze_metres = 1;
/// The radius that the headway widths are given for.
constexpr float usual_radius = 0.2F;

/// The constants, as the lanes use them.
struct Constants {
    explicit Constants(const Forces& forces)
        : step(forces.time_step),
          range(forces.range),
          inverse_range(1 / forces.range),
          speed_cap(forces.speed_cap),
          inverse_relaxation(1 / forces.relaxation_time),
          repulsion(forces.repulsion),
          inverse_repulsion_range(1 / forces.repulsion_range),
          repulsion_reach(repulsion_ranges * forces.repulsion_range),
          wall_push(forces.wall_push),
          inverse_time_gap(forces.time_gap > 0 ? 1 / forces.time_gap : 0),
          headway_width(forces.time_gap > 0 ? forces.headway_width / usual_radius : 0),
          oncoming_width(forces.time_gap > 0 ? forces.oncoming_width / usual_radius : 0),
          oncoming_slack(forces.oncoming_slack),
          creep_speed(forces.creep_speed),
          anisotropy(forces.anisotropy),
          caution(forces.caution),
          restraint(forces.restraint > 0 ? forces.restraint : 1e20),
          stiffness(forces.stiffness),
          sidestep(forces.sidestep),
          keep_right(forces.keep_right),
          overtaking(forces.overtaking),
          giving_way(forces.giving_way),
          wall_repulsion(forces.wall_repulsion),
          inverse_wall_range(1 / forces.wall_range),
          noise(forces.noise * std::sqrt(0.1 / forces.time_step)),
          patience(forces.patience > 0 ? forces.patience : 1e20) {}

    float step, range, inverse_range, speed_cap, inverse_relaxation;
    float repulsion, inverse_repulsion_range, repulsion_reach, wall_push;
    float inverse_time_gap, headway_width, oncoming_width, oncoming_slack, creep_speed;
    float anisotropy, caution, restraint, stiffness, sidestep, keep_right, overtaking, giving_way;
    float wall_repulsion, inverse_wall_range, noise, patience;
};

struct Run {
    std::size_t begin{};
    std::size_t end{};
};

/// Finds the runs of rows that hold everybody in range of a block, for one block after another.
class Windows {
public:
    Windows(const Order& order, float range, std::size_t first_row)
        : m_keys{order.keys()}, m_stride{order.strips().stride()}, m_span{order.strips().span(range)} {
        for (int strip = 0; strip < 3; ++strip) {
            const Key low = m_keys[first_row] + (strip - 1) * m_stride - m_span;
            const std::size_t row = std::lower_bound(m_keys, m_keys + order.sorted(), low) - m_keys;
            m_runs[strip] = {row, row};
        }
    }

    /// They rise, and do not overlap.
    HWY_INLINE std::array<Run, 3> around(std::size_t first_row, std::size_t last_row) {
        std::array<Run, 3> runs;
        std::size_t covered = 0;
        for (int strip = 0; strip < 3; ++strip) {
            const Key shift = (strip - 1) * m_stride;
            Run& run = m_runs[strip];
            run.begin = first_at_least(m_keys, run.begin, m_keys[first_row] + shift - m_span);
            run.end = first_at_least(m_keys, run.end, m_keys[last_row] + shift + m_span);
            runs[strip] = {std::max(run.begin, covered), run.end};
            covered = run.end;
        }
        return runs;
    }

private:
    const Key* m_keys;
    Key m_stride;
    Key m_span;
    std::array<Run, 3> m_runs;
};

/// One step of a block of agents, one in each lane. Which neighbours a block visits depends on its width, but a
/// neighbour that a lane does not feel adds exactly zero to it.
class Block {
public:
    HWY_INLINE Block(const Scene& scene, const Constants& constants, std::size_t first_row, std::size_t count)
        : m_scene{scene},
          m_k{constants},
          m_row{first_row},
          m_used{hn::FirstN(floats, count)},
          // Spare lanes stand far from everybody.
          m_position{hn::IfThenElse(m_used, own(Motion::x), all(1e9F)), own(Motion::y)},
          m_heading{own(Motion::heading_x), own(Motion::heading_y)},
          m_radius{hn::LoadU(floats, scene.builds[Build::radius] + first_row)},
          m_clearance{own(Motion::clearance)},
          m_squeezing{own(Motion::stall) >= all(constants.patience)},
          m_held{hn::And(m_used, dot(m_heading, m_heading) == zero())} {}

    HWY_INLINE void feel_neighbours(const std::array<Run, 3>& runs) {
        if (any(hn::And(m_used, m_clearance < all(m_k.range)))) {
            feel<Sight::checked>(runs);
        } else {
            feel<Sight::clear>(runs);
        }
        if (HWY_UNLIKELY(any(m_held))) {
            give_way(runs);
        }
    }

    HWY_INLINE void accelerate(Motions& next) const {
        const V free_speed = hn::LoadU(floats, m_scene.builds[Build::speed] + m_row);
        const V gap_speed = hn::Max((m_headway - m_radius) * all(m_k.inverse_time_gap), all(m_k.creep_speed));
        const V wanted = hn::IfThenElse(m_headway < all(no_headway), hn::Min(free_speed, gap_speed), free_speed);
        const V drive = wanted * all(m_k.inverse_relaxation);

        const V backward = hn::Min(dot(m_repulsion, m_heading), zero());
        const V felt_backward = hn::Max(backward * all(m_k.caution), drive * all(-m_k.restraint));
        const V share = wanted / free_speed;
        const V overtaking = all(m_k.overtaking) * share * (all(1) - share) * all(4);
        const V rightward = m_rightward + hn::IfThenElse(m_leader_side > zero(), hn::Neg(overtaking), overtaking);

        V2 velocity{own(Motion::velocity_x), own(Motion::velocity_y)};
        const V2 push = m_heading * (drive + felt_backward - backward) + right_of(m_heading) * rightward + m_repulsion +
                        m_contact + wall_force() + noise() - velocity * all(m_k.inverse_relaxation);
        velocity = velocity + push * all(m_k.step);

        const V speed = hn::Sqrt(dot(velocity, velocity));
        const V cap = free_speed * all(m_k.speed_cap);
        // Held people stay put unless pushed in earnest.
        const M resting = hn::And(m_held, speed < all(0.3F * m_k.step));
        velocity = velocity * hn::IfThenZeroElse(resting, cap / hn::Max(speed, cap));
        hn::StoreU(velocity.x, floats, next[Motion::velocity_x] + m_row);
        hn::StoreU(velocity.y, floats, next[Motion::velocity_y] + m_row);
        hn::StoreU(next_stall(), floats, next[Motion::stall] + m_row);
    }

private:
    static constexpr float no_headway = 1e9F;
    static constexpr std::size_t batch = 128;
    enum class Sight { clear, checked };

    /// One neighbour as each lane sees them.
    struct Pair {
        V2 offset;
        V square;
        V ahead;
        V right;
        V facing;  ///< The cosine between the two headings.
    };

    [[nodiscard]] HWY_INLINE V own(Motion column) const { return hn::LoadU(floats, m_scene.motions[column] + m_row); }
    [[nodiscard]] HWY_INLINE float of(std::size_t row, Motion column) const { return m_scene.motions[column][row]; }

    [[nodiscard]] HWY_INLINE V2 heading_of(std::size_t row) const {
        return {all(of(row, Motion::heading_x)), all(of(row, Motion::heading_y))};
    }

    [[nodiscard]] HWY_INLINE Pair pair_with(std::size_t row) const {
        const V2 offset = V2{all(of(row, Motion::x)), all(of(row, Motion::y))} - m_position;
        return {offset, dot(offset, offset), dot(m_heading, offset), cross(m_heading, offset),
                dot(m_heading, heading_of(row))};
    }

    /// Those of `lanes` that no wall parts from the neighbour.
    [[nodiscard]] HWY_INLINE M in_sight(M lanes, std::size_t row, const Pair& pair) const {
        // Two discs that are free of walls and overlap hold the line between their centres.
        const V free = m_clearance + all(of(row, Motion::clearance));
        const M doubtful = hn::And(lanes, pair.square >= free * free);
        if (!any(doubtful)) {
            return lanes;
        }
        const Vec other{of(row, Motion::x), of(row, Motion::y)};
        for (const WallIndex::Entry entry : m_scene.walls.near(other)) {
            const Wall& wall = m_scene.walls.wall(entry);
            const V2 along = all(wall.to - wall.from);
            const float depth = cross(wall.to - wall.from, other - wall.from);
            const M behind = hn::And(doubtful, cross(along, pair.offset) > all(depth));
            if (depth >= 0 && any(behind)) {
                const V ends = cross(pair.offset, all(wall.from - other)) * cross(pair.offset, all(wall.to - other));
                lanes = hn::AndNot(hn::And(behind, ends <= zero()), lanes);
            }
        }
        return lanes;
    }

    /// A cheap pass over all the rows finds the headways, and picks those that are worth the costly one.
    template <Sight sight>
    HWY_INLINE void feel(const std::array<Run, 3>& runs) {
        std::array<std::uint32_t, 3 * batch> picked;
        std::size_t count = 0;
        for (const Run& run : runs) {
            for (std::size_t begin = run.begin; begin < run.end; begin += batch) {
                count += look_ahead<sight>({begin, std::min(run.end, begin + batch)}, picked.data() + count);
                if (HWY_UNLIKELY(count > 2 * batch)) {
                    repel<sight>({picked.data(), count});
                    count = 0;
                }
            }
        }
        repel<sight>({picked.data(), count});
    }

    template <Sight sight>
    HWY_INLINE std::size_t look_ahead(Run run, std::uint32_t* HWY_RESTRICT picked) {
        const V range_square = all(m_k.range * m_k.range);
        const V close = m_radius + all(m_scene.largest_radius + m_k.repulsion_reach + 0.001F);
        const V close_square = close * close;
        const V width = m_radius * all(m_k.headway_width);
        const V oncoming_width = hn::IfThenZeroElse(m_squeezing, m_radius * all(m_k.oncoming_width));
        const V slack = all(m_k.oncoming_slack);
        const float* radii = m_scene.builds[Build::radius];
        V headway = m_headway;
        V leader_side = m_leader_side;
        std::size_t count = 0;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            const Pair pair = pair_with(row);
            const M in_front = hn::And(pair.square<range_square, pair.ahead> zero());
            const M oncoming = pair.facing <= zero();
            const V to_body = pair.ahead - all(radii[row]);
            const V gap = hn::IfThenElse(oncoming, to_body + slack, to_body);
            const M in_path = hn::Abs(pair.right) < hn::IfThenElse(oncoming, oncoming_width, width);
            M leads = hn::And(in_front, in_path);
            if constexpr (sight == Sight::checked) {
                leads = in_sight(leads, row, pair);
            }
            const V led_gap = hn::IfThenElse(leads, gap, all(no_headway));
            leader_side = hn::IfThenElse(led_gap < headway, pair.right, leader_side);
            headway = hn::Min(headway, led_gap);

            picked[count] = static_cast<std::uint32_t>(row);
            const M near = hn::And(pair.square<close_square, pair.square> zero());
            count += any(hn::Or(near, hn::And(in_front, oncoming))) ? 1 : 0;
        }
        m_headway = headway;
        m_leader_side = leader_side;
        return count;
    }

    template <Sight sight>
    HWY_INLINE void repel(std::span<const std::uint32_t> rows) {
        const float* radii = m_scene.builds[Build::radius];
        V2 repulsion = m_repulsion;
        V2 contact = m_contact;
        V rightward = m_rightward;
        for (const std::uint32_t row : rows) {
            const Pair pair = pair_with(row);
            M felt = hn::And(pair.square<all(m_k.range * m_k.range), pair.square> zero());
            if constexpr (sight == Sight::checked) {
                felt = in_sight(felt, row, pair);
            }
            const V distance = hn::Sqrt(pair.square);
            const V inverse = hn::IfThenElseZero(felt, all(1) / hn::Max(distance, all(1e-6F)));
            const V cosine = pair.ahead * inverse;
            const M oncoming = pair.facing <= zero();
            const V bodies = m_radius + all(radii[row]);
            const V overlap = hn::IfThenElse(hn::And(m_squeezing, oncoming), bodies * all(0.5F), bodies) - distance;

            const V2 toward = pair.offset * (inverse * (all(1 - m_k.anisotropy) + all(m_k.anisotropy) * cosine));
            const V strength = all(m_k.repulsion) * exponential(overlap * all(m_k.inverse_repulsion_range));
            repulsion = repulsion - toward * hn::IfThenElseZero(overlap > all(-m_k.repulsion_reach), strength);
            contact = contact - toward * (all(m_k.stiffness) * hn::Max(overlap, zero()));

            const M meeting = hn::And(oncoming, cosine > zero());
            if (any(meeting)) {
                const bool standing = of(row, Motion::heading_x) == 0 && of(row, Motion::heading_y) == 0;
                const V aside = all(m_k.sidestep) * (standing ? all(0.5F) : hn::Neg(pair.facing)) * cosine *
                                (all(1) - distance * all(m_k.inverse_range));
                const V signed_aside = hn::IfThenElse(pair.right > all(m_k.keep_right), hn::Neg(aside), aside);
                rightward = rightward + hn::IfThenElseZero(meeting, signed_aside);
            }
        }
        m_repulsion = repulsion;
        m_contact = contact;
        m_rightward = rightward;
    }

    /// Held people step out of the path of those who come towards them.
    HWY_INLINE void give_way(const std::array<Run, 3>& runs) {
        for (const Run& run : runs) {
            for (std::size_t row = run.begin; row < run.end; ++row) {
                if (of(row, Motion::heading_x) == 0 && of(row, Motion::heading_y) == 0) {
                    continue;
                }
                const Pair pair = pair_with(row);
                const V2 course = heading_of(row);
                const V left = cross(course, pair.offset);
                const M in_path = hn::And(dot(course, pair.offset) < zero(),
                                          hn::Abs(left) < m_radius + all(m_scene.builds[Build::radius][row]));
                const M in_range = hn::And(m_held, pair.square < all(m_k.range * m_k.range));
                const V aside = all(m_k.giving_way) * (all(1) - hn::Sqrt(pair.square) * all(m_k.inverse_range));
                const V signed_aside = hn::IfThenElse(left > all(-m_k.keep_right), hn::Neg(aside), aside);
                const M yields = in_sight(hn::And(in_range, in_path), row, pair);
                m_contact = m_contact + right_of(course) * hn::IfThenElseZero(yields, signed_aside);
            }
        }
    }

    [[nodiscard]] HWY_INLINE V2 wall_force() const {
        const V2 away{own(Motion::wall_x), own(Motion::wall_y)};
        const V overlap = m_radius - m_clearance;
        const V touch = hn::IfThenElseZero(overlap > zero(), all(m_k.stiffness) * overlap + all(m_k.wall_push));
        const V2 force = away * (all(m_k.wall_repulsion) * exponential(overlap * all(m_k.inverse_wall_range)) + touch);
        // The sides of a narrow gap do not hold back someone who squeezes through it.
        return force - m_heading * hn::IfThenElseZero(m_squeezing, hn::Min(dot(force, m_heading), zero()));
    }

    [[nodiscard]] HWY_INLINE V2 noise() const {
        return uniform_pair(m_scene.labels[Label::id] + m_row, m_scene.noise_key) *
               hn::IfThenZeroElse(m_held, all(m_k.noise));
    }

    /// Time adds to the stall and progress takes from it. Once over the patience it jumps, so that squeezing lasts.
    [[nodiscard]] HWY_INLINE V next_stall() const {
        const V forward = dot(V2{own(Motion::velocity_x), own(Motion::velocity_y)}, m_heading);
        const V stall = own(Motion::stall) + all(m_k.step) - forward * all(m_k.step / stall_speed);
        const V most = all(m_k.patience + squeeze_metres / stall_speed);
        const M begins = hn::AndNot(m_squeezing, stall >= all(m_k.patience));
        return hn::IfThenZeroElse(m_held, hn::IfThenElse(begins, most, hn::Min(hn::Max(stall, zero()), most)));
    }

    const Scene& m_scene;
    const Constants& m_k;
    std::size_t m_row;
    M m_used;
    V2 m_position;
    V2 m_heading;
    V m_radius;
    V m_clearance;
    M m_squeezing;
    M m_held;

    V m_headway{all(no_headway)};  ///< From the centre to the body of the nearest person in the path.
    V m_leader_side{zero()};
    V2 m_repulsion{zero(), zero()};
    V2 m_contact{zero(), zero()};
    V m_rightward{zero()};
};

}  // namespace

void accelerate_rows(const Scene& scene, std::size_t begin, std::size_t end, Motions& next) {
    const Constants constants{scene.forces};
    Windows windows{scene.order, constants.range, begin};
    const std::size_t lanes = hn::Lanes(floats);
    for (std::size_t row = begin; row < end; row += lanes) {
        const std::size_t count = std::min(lanes, end - row);
        Block block{scene, constants, row, count};
        block.feel_neighbours(windows.around(row, row + count - 1));
        block.accelerate(next);
    }
}

}  // namespace scenario::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scenario::crowd {

HWY_EXPORT(accelerate_rows);

void accelerate(const Scene& scene, std::size_t begin, std::size_t end, Motions& next) {
    if (begin < end) {
        HWY_DYNAMIC_DISPATCH(accelerate_rows)(scene, begin, end, next);
    }
}

}  // namespace scenario::crowd
#endif
