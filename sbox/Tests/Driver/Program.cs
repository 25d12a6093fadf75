// Runs the game's loop. Each line of input is a call, [method of Session, arguments...], and gets a line in answer.
using System.Collections.Concurrent;
using System.Reflection;
using System.Text.Json;
using Driver;
using Motorpool;

var session = new Session(dataFolder: args[0]);
var lines = new BlockingCollection<string>();
_ = Task.Run(() =>
{
    while (Console.ReadLine() is { } line) lines.Add(line);
    lines.CompleteAdding();
});

while (!lines.IsCompleted)
{
    if (lines.TryTake(out var line, millisecondsTimeout: 20)) Console.WriteLine(Answer(Wire.Read<JsonElement[]>(line)));
    session.Frame();
}
session.EndScene();

string Answer(JsonElement[] call)
{
    var method = typeof(Session).GetMethod(call[0].GetString()!)!;
    var read = typeof(Wire).GetMethod(nameof(Wire.Read))!;
    try
    {
        var arguments = method.GetParameters().Select((parameter, index) =>
            read.MakeGenericMethod(parameter.ParameterType).Invoke(null, [call[index + 1].GetRawText()]));
        return Wire.Write(new { Value = method.Invoke(session, [.. arguments]) });
    }
    catch (TargetInvocationException error)
    {
        return Wire.Write(new { Error = error.InnerException!.Message });
    }
}
