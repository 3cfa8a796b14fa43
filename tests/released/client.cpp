// Calls every function of every header of release 0.1.0, and fills its structs by position.

#include "client.hpp"

#include <scenario/formats/source.hpp>
#include <scenario/geometry.hpp>
#include <scenario/random.hpp>
#include <scenario/statistics.hpp>
#include <scenario/threads.hpp>

#include <iostream>

using namespace scenario;

namespace {

int failures = 0;

struct Listener : Reporter {
    void report(const Diagnostic& diagnostic) override { last = to_string(diagnostic); }
    void progress(std::string_view /*task*/, double /*done*/) override {}
    std::string last;
};

void use_diagnostics(Listener& listener) {
    listener.note(Location{"a", 1, 2, 3, "text"}, "n");
    listener.warn({"a", 3}, "w");
    check(listener.last == "a:3: warning: w", "warn");
    const Error error{std::vector{Diagnostic{Severity::error, Location{"a"}, "m", "advice"}}};
    check(error.diagnostics()[0].advice == Error{"m", "advice"}.diagnostics()[0].advice, "Error");
    try {
        check(read_source("/no/such/file", 10, EmptyInput::accept).bytes.empty() && false, "read_source");
    } catch (const Error& fault) {
        check(fault.diagnostics()[0].where.file == "/no/such/file", "a fault's place");
    }
}

void use_numbers() {
    Random random = Random{1, "client"}.fork(1).fork("key");
    std::vector items{1, 2};
    random.shuffle(items);
    check(random.uniform() < 1 && random.uniform(2, 3) >= 2 && random.below(4) < 4 && random.between(5, 5) == 5 &&
              random() >= Random::min() && Random::max() > 0,
          "Random");
    Sample sample;
    sample.add(1);
    sample.add(3);
    const Interval interval = sample.ci95().value();
    check(sample.size() == 2 && sample.mean() == 2 && std::abs(interval.high - 14.706) < 0.001 && interval.low < 0,
          "Sample");
    set_thread_count(1);
    check(thread_count() == 1, "threads");
}

void use_geometry() {
    const Polygon square = rectangle({0, 0}, {2, 2});
    Box box = bounding_box(square);
    box.include({3, 4});
    check(!box.empty() && box.width() == 3 && box.height() == 4 && norm(box.max - box.min) == 5, "Box");
    check(std::abs(signed_area(square)) == 4 && centroid(square) == Point{1, 1} && contains(square, {1, 1}), "Polygon");
    check(nearest_point(square, {3, 1}) == nearest_point(Segment{{2, 0}, {2, 2}}, {3, 1}), "nearest_point");
    check(dot({1, 2}, {3, 4}) == 11 && cross({1, 0}, {0, 1}) == 1 &&
              distance(Point{1, 1} * 2, Point{4, 4} / 2 + Point{}) == 0,
          "Point");
}

}  // namespace

void check(bool holds, const char* what) {
    if (!holds) {
        std::cerr << "broken: " << what << '\n';
        ++failures;
    }
}

int main(int /*argc*/, char* argv[]) {
    Listener listener;
    use_diagnostics(listener);
    use_numbers();
    use_geometry();
    use_towns(argv[1], listener);
    use_floors(listener);
    use_airports(listener);
    return failures;
}
