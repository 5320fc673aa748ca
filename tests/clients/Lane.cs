// The Unity client's core, without Unity: two agents meet head on in a lane. Its arguments are `port N` or `file PATH`.
using System;
using System.Globalization;
using System.Threading;

static class Lane
{
    static void Main(string[] arguments)
    {
        // Numbers must not follow the player's language.
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        using (var link = new Jamscope.Link(12.5, arguments[0] == "port" ? int.Parse(arguments[1]) : 0))
        {
            if (arguments[0] == "file") link.WriteTo(arguments[1]);
            link.Cell(0.5f);
            link.Wall(0, 0, 12, 1.5f);
            link.Floor(0, 0.5f, 12, 1);
            for (; !link.IsOpen; link.EndTick()) Thread.Sleep(5);
            for (var tick = 0; tick < 150; tick++)
            {
                var walked = Math.Min(tick * 0.16f, 5.5f);
                link.Agent(1, 0.25f + walked, 0.75f, "red, dark", "walk", 0.25f, 11.75f, 0.75f);
                link.Agent(2, 11.75f - walked, 0.75f, "blue", "walk", 0.25f, 0.25f, 0.75f);
                link.Note(1, "hp 3,\nangry");
                link.Line("rays", 0, 0, 1.5f, 1.5f);
                link.EndTick();
            }
        }
    }
}
