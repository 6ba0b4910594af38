"""The notices that ship with the app."""

from pyrules.views.markup import Html, Page, heading, html

_BODY = Html("""
<div class="reading">
<section class="card"><h2>What this is</h2>
<p>A free aid for the table. It states rules briefly, in its own words, and cites their pages
(B378 is a page of the GURPS Basic Set, and p13 one of Mneme's rulebook). It does not replace the
books.</p>
<p>Everything runs and stays on this device. There is no account and no tracking.</p></section>
<section class="card"><h2>GURPS</h2>
<p>GURPS is a trademark of Steve Jackson Games, and its rules and art are copyrighted by Steve
Jackson Games. All rights are reserved by Steve Jackson Games. This game aid is the original
creation of the pyrules contributors and is released for free distribution, and not for resale,
under the permissions granted in the
<a href="http://www.sjgames.com/general/online_policy.html">Steve Jackson Games Online Policy</a>.
</p></section>
<section class="card"><h2>Mneme</h2>
<p>The Mneme Variant Rules are by Justin Aquino and Game in the Brain. They build on the Cepheus
Engine. Cepheus Engine and Samardan Press are the trademarks of Jason "Flynn" Kemp, and this project
is not affiliated with Jason "Flynn" Kemp or Samardan Press.</p>
<p>The Mneme mechanics in this app, and nothing else, are Open Game Content under the
<a href="licences/OGL-1.0a.txt">Open Game License 1.0a</a>.</p></section>
<section class="card"><h2>Software</h2>
<ul class="links">
<li><a href="licences/pyodide.txt">Pyodide: Mozilla Public License 2.0</a></li>
<li><a href="licences/cpython.txt">CPython: Python Software Foundation License</a></li>
<li><a href="licences/pyscript.txt">PyScript: Apache License 2.0, with its parts</a></li>
<li><a href="licences/morphdom.txt">morphdom: MIT License</a></li>
</ul>
<p class="hint">Pyodide is trimmed of parts that this app does not use. Its source is at
github.com/pyodide/pyodide, and the trimming is in this app's <code>pyrules/site</code>.</p>
</section>
</div>""")


def about() -> Page:
    return Page("About", html("{}{}", heading("About"), _BODY))
