"""Tests of the reports that are made from perf's recordings."""
