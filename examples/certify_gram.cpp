#include <iostream>
#include <kernbound/certificates.hpp>
namespace kb = kernbound;

int main() {
    // Two groups of points on a line, and the classifier that compares a point with each group's mean.
    Eigen::VectorXd x(1000);
    x << Eigen::VectorXd::LinSpaced(500, -2, -0.5), Eigen::VectorXd::LinSpaced(500, 0.5, 2);
    const Eigen::VectorXd labels = x.array().sign();
    const kb::dual_weights weights{.coefficients = labels / 500, .bias = 0};

    const kb::margins from_points = kb::normalised_margins(kb::linear_kernel(), x, weights, x, labels);
    const Eigen::MatrixXd gram = x * x.transpose();
    const kb::margins from_gram = kb::normalised_margins(gram, weights, labels);

    for (const kb::margins& train : {from_points, from_gram}) {
        const kb::certificate table = kb::certify({{.train = train}}); // std::cout << table prints it all
        std::cout << *table.best().risk << ", " << to_string(table.best().verdict) << '\n';
    }
}
