/// E: a bound on the mean of independent variables in [0, 1], with any laws and weights. A mean q is ruled
/// out if a gambler who bet against it would have made 1/delta. See docs/test-set-proofs.md#e-the-engine.
#pragma once

#include <kernbound/statistics/clopper_pearson.hpp>

namespace kernbound::detail {

/// `times` variables of one value, which is known to lie from `low` to `high`.
struct alike_values {
    double low;
    double high;
    double times = 1;
};

/// Variables that have one weight, on any scale.
struct weighted_values {
    enclosure weight;
    std::vector<alike_values> values;
};

/// ln W(c, q) = sum of ln(1 + c b (q - x)/(1 - q)), where b is a weight over the largest.
class wealth {
public:
    /// `mirrored` bets on 1 - x.
    wealth(const std::vector<weighted_values>& groups, bool mirrored) : groups_(groups), mirrored_(mirrored) {
        for (const weighted_values& group : groups) {
            heaviest_ = max(heaviest_, group.weight);
        }
    }

    /// The least q that is ruled out at the level e^-log_events, or 1. It is found in doubles, by Newton's
    /// steps in t = -ln(1 - q), where the best ln W is convex, and then confirmed in intervals.
    [[nodiscard]] double bound(const enclosure& log_events) const {
        const double target = log_events.upper();
        double sum = 0;
        double weighted = 0;
        double squares = 0;
        for_each([&](double b, double x, double times) {
            sum += times * b;
            weighted += times * b * x;
        });
        const double mean = weighted / sum;
        if (!(mean < just_below_one)) {
            return 1;
        }
        for_each([&](double b, double x, double times) { squares += times * square(b * (x - mean)); });
        double t = -std::log1p(-mean) + (sqrt(2 * target * squares) / (1 - mean) + target) / sum;
        double stake = 0.5;
        double slope = 1;
        for (int round = 0; round < 100; ++round) {
            t = min(t, 37.0);
            const double excess = best_log_wealth(to_mean(t), stake, slope) - target;
            const double step = slope > 0 ? -excess / slope : t;
            t += step;
            if (abs(step) < 1e-8 * (t + std::log1p(-mean)) + 1e-15 * t || (step > 0 && t >= 37)) {
                break;
            }
        }
        for (double nudge = 1e-14 * t; t < 37; nudge *= 4) {
            const double q = to_mean(t += nudge);
            const double shortfall = target - log_wealth(q, stake).lower();
            if (shortfall < 0) {
                return q;
            }
            nudge = max(nudge, std::isfinite(shortfall) && slope > 0 ? 0.3 * shortfall / slope : 1e-3 * t);
        }
        return 1;
    }

private:
    static double to_mean(double t) { return min(-std::expm1(-t), just_below_one); }

    /// Rounded up, which is safe.
    [[nodiscard]] double value_of(const alike_values& each) const {
        return mirrored_ ? min(1 - each.low + (each.low < 0.5 ? 0x1p-53 : 0), 1.0) : each.high;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        allow_interruption();
        for (const weighted_values& group : groups_) {
            const double b = min(group.weight.upper() / heaviest_.upper(), 1.0);
            for (const alike_values& each : group.values) {
                if (each.times > 0) {
                    visit(b, value_of(each), each.times);
                }
            }
        }
    }

    /// Moves `stake` to the best, which is where the concave ln W levels off, and gives the `slope` in t
    /// there.
    double best_log_wealth(double q, double& stake, double& slope) const {
        const double odds = 1 / (1 - q);
        double low = 0;
        double high = 1;
        for (int round = 0; round < 100; ++round) {
            double rise = 0;
            double bend = 0;
            for_each([&](double b, double x, double times) {
                const double gain = b * (q - x) * odds;
                const double share = gain / max(1 + stake * gain, 1e-150);
                rise += times * share;
                bend += times * share * share;
            });
            (rise > 0 ? low : high) = stake;
            if (low == 1 || !(rise * rise > 1e-15 * bend)) {
                break;
            }
            const double next = min(stake + rise / bend, 1.0);
            const bool useful =
                next > low && (next < high || (high == 1 && round == 0)) && stake < 1 && round % 4 != 3;
            stake = useful ? next : (low + high) / 2;
        }
        double sum = 0;
        slope = 0;
        for_each([&](double b, double x, double times) {
            const double gain = stake * b * (q - x) * odds;
            sum += times * std::log1p(gain);
            slope += times * stake * b * (1 - x) * odds / (1 + gain);
        });
        return sum;
    }

    [[nodiscard]] enclosure log_wealth(double q, double stake) const {
        enclosure sum = 0;
        for (const weighted_values& group : groups_) {
            const enclosure scale = stake * group.weight / heaviest_ / (1 - enclosure(q));
            for (std::size_t first = 0; first < group.values.size(); first += 1024) { // short sums round less
                enclosure part = 0;
                for (std::size_t at = first; at < std::min(first + 1024, group.values.size()); ++at) {
                    if (const alike_values& each = group.values[at]; each.times > 0) {
                        part += each.times * log1p(scale * (enclosure(q) - value_of(each)));
                    }
                }
                sum += part;
                allow_interruption();
            }
        }
        return sum;
    }

    const std::vector<weighted_values>& groups_;
    bool mirrored_;
    enclosure heaviest_ = 0;
};

inline double mean_at_most(const std::vector<weighted_values>& groups, const failure_probability& delta) {
    return wealth(groups, false).bound(-delta.log<enclosure>());
}

/// 1 - bound, rounded down.
inline double mirrored(double bound) {
    return max((1 - enclosure(bound)).lower(), 0.0);
}

inline double mean_at_least(const std::vector<weighted_values>& groups, const failure_probability& delta) {
    return mirrored(wealth(groups, true).bound(-delta.log<enclosure>()));
}

/// Equal values as one. Each is widened by `rounding`, relatively.
inline std::vector<alike_values> tallied(std::vector<double> values, double rounding = 0) {
    std::sort(values.begin(), values.end());
    std::vector<alike_values> all;
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (at > 0 && values[at] == values[at - 1]) {
            all.back().times += 1;
        } else {
            all.push_back({values[at] * (1 - rounding), min(values[at] * (1 + rounding), 1.0)});
        }
    }
    return all;
}

} // namespace kernbound::detail
