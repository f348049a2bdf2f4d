"""An MCP server for a lending library. One description is weak on purpose."""

from typing import Annotated

from mcp.server.fastmcp import FastMCP
from pydantic import Field

mcp = FastMCP("library")

Isbn = Annotated[str, Field(description="The 13 digits on the back cover.")]
Card = Annotated[str, Field(description="The number on the member's card.")]


@mcp.tool()
def find_book(words: Annotated[str, Field(description="Part of a title or an author.")]) -> str:
    """Find a book by its title or author, and tell which shelf it is on."""
    return f"Nothing matches {words}."


@mcp.tool()
def renew_loan(isbn: Isbn, card: Card) -> str:
    """Gives the member three more weeks, unless someone else is waiting."""
    return f"{card} may keep {isbn}."


@mcp.tool()
def reserve_book(isbn: Isbn, card: Card) -> str:
    """Reserve a book that is out on loan, and join the queue for it."""
    return f"{card} is waiting for {isbn}."


@mcp.tool()
def list_fines(card: Card) -> str:
    """List the fines that a member owes for books that came back late."""
    return f"{card} owes nothing."


if __name__ == "__main__":
    mcp.run()
