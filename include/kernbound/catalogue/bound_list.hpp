/// Every bound and floor. A line here gives one its name in the catalogue, and so in the calculator, and its
/// row in compare().
#pragma once

#include <kernbound/bounds/amit_meir.hpp>
#include <kernbound/bounds/bousquet.hpp>
#include <kernbound/bounds/corollaries.hpp>
#include <kernbound/bounds/cortes.hpp>
#include <kernbound/bounds/floor_learner.hpp>
#include <kernbound/bounds/floors_of_sharing.hpp>
#include <kernbound/bounds/maurer_graph.hpp>
#include <kernbound/bounds/maurer_kernels.hpp>
#include <kernbound/bounds/maurer_lifelong.hpp>
#include <kernbound/bounds/maurer_linear.hpp>
#include <kernbound/bounds/maurer_pac_bayes.hpp>
#include <kernbound/bounds/mohri.hpp>
#include <kernbound/bounds/one_pass.hpp>
#include <kernbound/bounds/pac_bayes.hpp>
#include <kernbound/bounds/pentina_lampert.hpp>
#include <kernbound/bounds/picking_svm.hpp>
#include <kernbound/bounds/pontil_maurer.hpp>
#include <kernbound/bounds/shared_mean_lifelong.hpp>
#include <kernbound/bounds/sharp.hpp>
#include <kernbound/bounds/sharp_unequal.hpp>
#include <kernbound/bounds/srebro.hpp>

#include <variant>

namespace kernbound::detail {

/// An input that only some bounds have.
struct bound_parameter {
    std::string_view name;
    std::string_view help;
    bool is_list = false; ///< of counts; else it is a real number
};

using parameter_value = std::variant<double, std::vector<count>>;

/// `Values` are the types of the formula's fields after its problem, each a double or a vector of counts.
template <class Formula, class... Values>
struct listing {
    using formula = Formula;

    std::string_view citation; ///< keys in citations.hpp, separated by spaces
    bool is_compared = true;   ///< whether compare() and a pilot's plan show it
    std::array<bound_parameter, sizeof...(Values)> parameters = {};
};

inline constexpr bool not_compared = false;

/// The first is the default, and tables keep this order.
template <class Visit>
void for_each_listing(Visit visit) {
    visit(listing<multitask>{"pentina2015"});
    visit(listing<srebro>{"srebro2006 hussain2011"});
    visit(listing<cortes>{"cortes2010"});
    visit(listing<maurer_kernels>{"maurer2014"});
    visit(listing<rademacher>{"tolstikhin2017"});
    visit(listing<rademacher_lipschitz, double, double>{
        "tolstikhin2017",
        not_compared,
        {{{"lipschitz",
           "the loss's Lipschitz constant. Without a margin, it asks about regression, for a loss "
           "in [0, 1]"},
          {"loss-bound", "the largest loss"}}}});
    visit(listing<mohri>{"mohri2018"});
    visit(listing<sharp_multitask>{"kernbound"});
    visit(listing<floor_multitask>{"kernbound"});

    visit(listing<bousquet>{"bousquet2020 hanneke2021"});
    visit(listing<svm>{"kernbound"});
    visit(listing<picking_svm>{"kernbound"});
    visit(listing<one_pass>{"kernbound"});
    visit(listing<floor_learner>{"kernbound"});

    visit(listing<maurer_graph>{"maurer2006b yousefi2018"});
    visit(listing<shared_mean>{"kernbound"});
    visit(listing<floor_shared_mean>{"kernbound"});
    visit(listing<maurer_linear>{"maurer2006a"});
    visit(listing<pontil_maurer>{"pontil2013"});
    visit(listing<shared_subspace>{"kernbound"});
    visit(listing<floor_shared_subspace>{"kernbound"});

    visit(listing<lifelong>{"pentina2015"});
    visit(listing<sharp_lifelong>{"kernbound"});
    visit(listing<floor_lifelong>{"kernbound"});
    visit(listing<svm_lifelong>{"kernbound"});
    visit(listing<shared_mean_lifelong>{"kernbound"});
    visit(listing<maurer_lifelong>{"maurer2016"});

    visit(listing<maurer_pac_bayes>{"maurer2004 perezortiz2021"});
    visit(listing<pac_bayes_multitask>{"kernbound"});
    visit(listing<pentina_lampert>{"pentina2014"});
    visit(listing<amit_meir>{"amit2018 friedman2023"});
    visit(listing<pac_bayes_lifelong>{"kernbound"});

    visit(listing<environment>{"pentina2015", not_compared});
    visit(listing<multitask_erm>{"pentina2015", not_compared});
    visit(listing<lifelong_erm>{"pentina2015", not_compared});
    visit(listing<rademacher_hinge>{"tolstikhin2017", not_compared});
    visit(listing<sharp_unequal, std::vector<sample_count>>{
        "kernbound", not_compared, {{{"sizes", "the tasks' sizes, which the samples multiply", true}}}});
}

} // namespace kernbound::detail
