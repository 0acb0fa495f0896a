"""Reading and driving the crossword grid that Construct and Play share."""

from playwright.sync_api import expect


def cells(page, kind=""):
    return page.locator(f".xw .xw-cell{kind}")


def rows_shown(page):
    """Typed letters as capitals, and the filler's or revealed ones in lower case."""
    forms = cells(page).evaluate_all("""cells => cells.map(cell => {
        const [is, text] = [name => cell.classList.contains(name), cell.lastChild.textContent];
        if (is("block")) return "#";
        if (is("ghost") || !text) return ".";
        return is("suggested") ? text.toLowerCase() : text.length > 1 ? `{${text}}` : text;
    })""")
    width = int(page.locator(".xw").evaluate("grid => grid.style.getPropertyValue('--cols')"))
    return ["".join(forms[start : start + width]) for start in range(0, len(forms), width)]


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def grid_field(page):
    return page.get_by_role("textbox", name="Grid", exact=True)


def stored(api, grid, **fields):
    response = api.post("/v1/grids/save", json={"grid": grid, **fields})
    assert response.status_code == 201, response.text
    return response.json()["id"]


def visit(page, address):
    page.goto(f"/#/{address}")
    expect(cells(page).first).to_be_visible()


def construct(page, api, grid, **fields):
    id = stored(api, grid, **fields)
    visit(page, f"construct/{id}")
    return id


def panel(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def candidates(page):
    expect(page.locator(".construct-words")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".construct-tally")).to_have_attribute("aria-busy", "false")
    return page.locator(".construct-words .word > :first-child").all_inner_texts()


def filled(page):
    expect(page.get_by_role("region", name="Fill").get_by_text("Filled in")).to_be_visible()
    return rows_shown(page)


def clue(page, name):
    return page.get_by_label(f"Clue for {name}", exact=True)
