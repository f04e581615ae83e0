/// What was chosen from the data and has to be paid for, and what is taken on trust of that.
#pragma once

#include <kernbound/certificates/learnt_kernels.hpp>

namespace kernbound::detail {

inline count distinct_costs(const evidence_list& tasks) {
    std::set<double> costs;
    for (const evidence& each : tasks) {
        if (each.kept) {
            costs.insert(each.kept->cost);
        }
    }
    return costs.size();
}

inline count product(count a, count b) {
    const double roughly = a.to_double() * b.to_double();
    return roughly > 1e30 ? count(roughly) : count::from_uint128(a.to_uint128() * b.to_uint128());
}

/// What covers every task's own choices.
inline choices_made widest_choices(const evidence_list& tasks) {
    choices_made widest;
    for (const evidence& each : tasks) {
        const auto& [family, kernels, costs] = each.chosen;
        if (family && !(widest.family && widest.family->may_hold(*family))) {
            widest.family = family;
        }
        widest.kernels = std::max(widest.kernels, kernels);
        widest.costs = std::max(widest.costs, costs);
    }
    return widest;
}

inline void check_holds(const kernel_family& stated, const choices_made& seen) {
    if (seen.family && !stated.may_hold(*seen.family)) {
        refuse("wrong-family", {"the family ", stated.name(), " does not hold ", seen.family->name(),
                                ", which covers what was fitted"});
    }
    if (!stated.may_hold(finite_kernels(seen.kernels))) {
        refuse("wrong-family",
               {"the family ", stated.name(), " does not hold the ", seen.kernels, " kernels of the search"});
    }
}

/// A search or a fit is each task's own, and so are kernels that differ. Those that cannot be compared may
/// be.
inline sharing sharing_of(const evidence_list& tasks, std::optional<sharing> stated) {
    const choices_made seen = widest_choices(tasks);
    if (tasks.size() == 1) {
        return stated.value_or(sharing::shared);
    }
    if (seen.family || seen.kernels > 1 || seen.costs > 1 || distinct_kernels(tasks) > 1) {
        return sharing::apart;
    }
    const bool compared =
        std::ranges::all_of(tasks, [](const evidence& each) { return each.kernel.has_value(); });
    return stated.value_or(compared ? sharing::shared : sharing::apart);
}

/// Whether the tasks made a choice together, so that apart they would pay more.
inline bool sharing_matters(const evidence_list& tasks, const certify_options& options) {
    return tasks.size() > 1 && options.sharing == sharing::shared &&
           (options.family || options.kernels > 1 || options.costs > 1);
}

/// What the options state, together with what the models show. A finite family becomes a number of kernels.
inline certify_options paid_for(const evidence_list& tasks, certify_options options) {
    const choices_made seen = widest_choices(tasks);
    if (options.family) {
        check_holds(*options.family, seen);
        if (options.next_task) {
            refuse("inputs-conflict", {input_name{"next_task"}, " needs a finite list of kernels: give ",
                                       input_name{"kernels"}, ", and not ", input_name{"family"}});
        }
    } else if (seen.family) {
        options.family = seen.family;
    } else {
        options.kernels = product(options.kernels, seen.kernels);
    }
    check_family(tasks, options);
    if (options.family && options.family->members()) {
        options.kernels = product(options.kernels, *options.family->members());
        options.family.reset();
        options.kernel_bound.reset();
    }
    options.costs = std::max(product(options.costs, seen.costs), distinct_costs(tasks));
    options.sharing = sharing_of(tasks, options.sharing);
    return options;
}

/// Beside a family, `kernels` is the number of families that were tried, and delta is shared between them.
inline failure_probability delta_for_family(const evidence_list& tasks, const certify_options& options) {
    if (!options.family || options.kernels == 1) {
        return options.delta;
    }
    return log_delta(
        (options.delta.log<enclosure>() - log_choices(options.kernels, tasks.size(), *options.sharing))
            .lower());
}

inline void note_family(remarks& said, const evidence_list& tasks, const certify_options& options) {
    const auto is_raw = [](const evidence& each) {
        return has_margins_from(each, margin_source::raw_scores);
    };
    said.assume("family-assumed",
                {"Assumed: the family was fixed beforehand, and holds all that was learnt of the kernel, "
                 "scaling too. ",
                 options.kernel_bound
                     ? joined({"Each of its kernels has K(x, x) <= ", *options.kernel_bound, " everywhere."})
                 : std::ranges::any_of(tasks, is_raw) ? "The kernel bound holds for each of its kernels."
                                                      : "K(x, x) is one constant for all its kernels."});
}

inline void note_kernels(remarks& said, const evidence_list& tasks, const certify_options& options) {
    if (options.family) {
        note_family(said, tasks, options);
    } else if (options.kernels == 1) {
        said.assume("kernel-assumed",
                    {"Assumed: the kernel and the scaling were fixed before the data were seen. If P were "
                     "tried, give ",
                     input_name{"kernels", "P"}, ", and if they were fitted, ", input_name{"family"}, "."});
    } else {
        said.assume(
            "list-assumed",
            {"Assumed: the list of kernels, with their scaling, was fixed beforehand. What was fitted needs ",
             input_name{"family"}, "."});
    }
    if (tasks.size() == 1 || (!options.family && options.kernels == 1)) {
        return;
    }
    if (options.sharing == sharing::shared) {
        said.assume("sharing-assumed",
                    {"Assumed: the tasks chose one kernel together. If each chose its own, give ",
                     input_name{"sharing", "apart"}, "."});
    } else if (sharing_of(tasks, sharing::shared) == sharing::shared) {
        said.note("kernels-apart",
                  {"Each task pays for choosing its own kernel. If they chose one together, give ",
                   input_name{"sharing", "shared"}, "."});
    } else {
        said.assume("apart-assumed",
                    {"The models show that each task chose its own kernel, so each pays for that."});
    }
}

inline void note_margins(remarks& said, const evidence_list& tasks, const certify_options& options) {
    for (const evidence& each : tasks) {
        if (has_margins_from(each, margin_source::normalised_scores)) {
            said.assume("scores-assumed",
                        {"Stated by you: the scores are normalised, as f(x) / (sqrt(|w|^2 + "
                         "b^2) sqrt(K(x, x) + 1))."});
        } else if (has_margins_from(each, margin_source::raw_scores)) {
            said.assume("scale-assumed",
                        {"Stated by you: the weight norm and bias are the model's, and the kernel "
                         "bound holds for every point, seen or not."});
        }
    }
    note_kernels(said, tasks, options);
}

} // namespace kernbound::detail
