namespace Sandbox.Diagnostics;

public class Logger(string name)
{
    internal static readonly List<string> Lines = [];

    public string Name => name;

    public void Info(FormattableString message) => Lines.Add(message.ToString());

    public void Info(object message) => Lines.Add($"{message}");

    public void Warning(FormattableString message) => Lines.Add(message.ToString());

    public void Warning(object message) => Lines.Add($"{message}");
}
