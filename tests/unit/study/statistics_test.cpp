#include <scenario/random.hpp>
#include <scenario/statistics.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>

namespace scenario {
namespace {

Sample sample_of(Sample::Kind kind, std::initializer_list<double> values) {
    Sample sample{kind};
    for (const double value : values) {
        sample.add(value);
    }
    return sample;
}

TEST(Sample, RangeInterpolatesBetweenObservations) {
    const Interval range = sample_of(Sample::Kind::any, {30, 0, 10}).range90().value_or(Interval{});
    EXPECT_DOUBLE_EQ(range.low, 1);
    EXPECT_DOUBLE_EQ(range.high, 28);
    EXPECT_FALSE(sample_of(Sample::Kind::any, {30}).range90());
}

TEST(Sample, ACountThatWasNeverSeenHasPoissonsBound) {
    const Interval interval = sample_of(Sample::Kind::amount, {0, 0, 0, 0}).ci95().value_or(Interval{});
    EXPECT_EQ(interval.low, 0);
    EXPECT_NEAR(interval.high, -std::log(0.025) / 4, 1e-9);
}

TEST(Sample, OnlyADifferenceHasANegativeBound) {
    EXPECT_EQ(sample_of(Sample::Kind::amount, {1, 9}).ci95().value_or(Interval{-1, 0}).low, 0);
    EXPECT_LT(sample_of(Sample::Kind::any, {1, 9}).ci95().value_or(Interval{}).low, 0);
    EXPECT_EQ(sample_of(Sample::Kind::any, {0, 0}).ci95().value_or(Interval{1, 1}).high, 0);
}

TEST(Sample, TheIntervalOfARareCountCoversItsMean) {
    for (const double chance : {0.02, 0.1, 0.3}) {
        int covered = 0;
        Random random{1, "coverage"};
        for (int trial = 0; trial < 1000; ++trial) {
            Sample sample{Sample::Kind::amount};
            for (int replication = 0; replication < 10; ++replication) {
                sample.add(random.uniform() < chance ? random.between(1, 2) : 0);
            }
            const Interval interval = sample.ci95().value_or(Interval{});
            covered += interval.low <= 1.5 * chance && 1.5 * chance <= interval.high ? 1 : 0;
        }
        EXPECT_GE(covered, 940) << chance;
    }
}

}  // namespace
}  // namespace scenario
