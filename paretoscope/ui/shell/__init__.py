"""What every page shares in Streamlit. Import the modules, as in `from ... import page, session`.

page            the parts of a page's script: its title, drawers and tables
navigation      the sidebar, and going from page to page
session         what is held for one visitor, and the link that opened the page
keeping         her work's copy in her browser
component       the connection to the scripts in assets/web
uploads, table_link    taking in files, and links that name them
touring         stepping through a tour
streamlit_internals, starlette_internals    the only uses of those libraries' private parts
"""
