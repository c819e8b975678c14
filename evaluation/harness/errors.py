"""The one error that the command line prints without a stack trace."""


class EvaluationError(Exception):
    """The evaluation cannot go on. What is stored so far stays valid."""
