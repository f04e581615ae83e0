#include <iostream>
#include <kernbound/files.hpp>
namespace kb = kernbound;

/// The 8 x 8 pixels of each image, with +1 for the task's first digit.
kb::training_set<> digits(const std::string& task) {
    const kb::labelled_points data = kb::read_data("examples/digits/" + task + ".train");
    kb::training_set<> set{Eigen::MatrixXd::Zero(std::ssize(data.labels), 64),
                           Eigen::VectorXi(data.labels.size())};
    for (Eigen::Index row = 0; row < set.points.rows(); ++row) {
        for (const kb::feature& pixel : data.points[row]) {
            set.points(row, static_cast<Eigen::Index>(pixel.index) - 1) = pixel.value;
        }
        set.labels(row) = data.labels[row] == task[0] - '0' ? 1 : -1;
    }
    return set;
}

int main() {
    // Any deterministic learner will do. This one is ridge regression, solved in the dual.
    const auto ridge = [](const kb::training_set<>& picked) {
        Eigen::MatrixXd gram = picked.points * picked.points.transpose();
        gram.diagonal().array() += 10;
        const Eigen::VectorXd w = picked.points.transpose() * gram.llt().solve(picked.labels.cast<double>());
        return [w](const Eigen::MatrixXd& points) { return Eigen::VectorXd(points * w); };
    };
    const auto picked =
        kb::pick_to_learn(ridge, {digits("0v6"), digits("1v7"), digits("2v3"), digits("4v9"), digits("5v8")});
    std::cout << picked.kept[0].size() << " samples kept of the first task's 240, risk "
              << kb::guarantee(picked.risk) << '\n';
}
