/// Every bound and floor. A line here gives one its name in the catalogue, and so in the calculator, and its
/// row in compare().
#pragma once

#include <kernbound/bounds/corollaries.hpp>
#include <kernbound/bounds/cortes.hpp>
#include <kernbound/bounds/floor_learner.hpp>
#include <kernbound/bounds/floors_of_sharing.hpp>
#include <kernbound/bounds/mohri.hpp>
#include <kernbound/bounds/picking_svm.hpp>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/bounds/sharp_unequal.hpp>
namespace kernbound {

/// An input that only some bounds have.
struct bound_parameter {
    std::string_view name;
    std::string_view help;
    bool is_list = false; ///< of counts; else it is a real number
};

namespace detail {

/// A row that is `last_in_comparisons` follows the user's own, so that those keep their places.
enum listed { alone, in_comparisons, last_in_comparisons };

/// `Values` are the types of the formula's fields after its problem, each a double or a vector of counts.
template <class Formula, listed Where, class... Values>
struct listing {
    std::string_view citation; ///< a key in citations.hpp
    std::array<bound_parameter, sizeof...(Values)> parameters = {};
};

template <class Visit>
void for_each_listing(Visit visit) {
    visit(listing<multitask, in_comparisons>{"pentina2015"});
    visit(listing<lifelong, in_comparisons>{"pentina2015"});
    visit(listing<cortes, in_comparisons>{"cortes2010"});
    visit(listing<rademacher, in_comparisons>{"tolstikhin2017"});
    visit(listing<mohri, in_comparisons>{"mohri2018"});
    visit(listing<sharp_multitask, in_comparisons>{"kernbound"});
    visit(listing<sharp_lifelong, in_comparisons>{"kernbound"});
    visit(listing<floor_multitask, in_comparisons>{"kernbound"});
    visit(listing<floor_lifelong, in_comparisons>{"kernbound"});
    visit(listing<svm, in_comparisons>{"kernbound"});
    visit(listing<svm_lifelong, in_comparisons>{"kernbound"});
    visit(listing<floor_learner, in_comparisons>{"kernbound"});
    visit(listing<environment, alone>{"pentina2015"});
    visit(listing<multitask_erm, alone>{"pentina2015"});
    visit(listing<lifelong_erm, alone>{"pentina2015"});
    visit(listing<rademacher_hinge, alone>{"tolstikhin2017"});
    visit(listing<rademacher_lipschitz, alone, double, double>{
        "tolstikhin2017",
        {{{"lipschitz", "the loss's Lipschitz constant. Without a margin, it asks the sharp bounds and "
                        "shared-mean about regression, for a loss in [0, 1]"},
          {"loss-bound", "the largest loss"}}}});
    visit(listing<sharp_unequal, alone, std::vector<sample_count>>{
        "kernbound", {{{"sizes", "the tasks' sizes, which the samples multiply", true}}}});
    visit(listing<picking_svm, last_in_comparisons>{"kernbound"});
    visit(listing<shared_mean, last_in_comparisons>{"kernbound"});
    visit(listing<floor_shared_mean, last_in_comparisons>{"kernbound"});
    visit(listing<shared_subspace, last_in_comparisons>{"kernbound"});
    visit(listing<floor_shared_subspace, last_in_comparisons>{"kernbound"});
}

} // namespace detail
} // namespace kernbound
