"""Gives the tests' server the searches of the `hasty` fixture, and so the same answers."""

from riskodds._advice.budget import Budget

spend = Budget.spend
Budget.spend = lambda budget, work: spend(budget, 10 * work)
